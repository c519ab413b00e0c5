package main

import (
	"context"
	"encoding/json"
	"maps"
	"slices"

	"github.com/apache/iceberg-go"
	"github.com/apache/iceberg-go/catalog"
	"github.com/apache/iceberg-go/table"
)

// change is one change of a namespace or a table.
type change struct {
	Change, Key, Value string
	NewName, Comment   string
	Field              []string
	Type               json.RawMessage
	Position           any
	Nullable, IfExists bool
}

// alterNamespace sends the net effect of the changes, since the library takes them as two sets.
func alterNamespace(ctx context.Context, cat catalog.Catalog, namespace table.Identifier, changes []change) error {
	removals, updates := map[string]bool{}, iceberg.Properties{}
	for _, c := range changes {
		switch c.Change {
		case "setProperty":
			updates[c.Key] = c.Value
			delete(removals, c.Key)
		case "removeProperty":
			removals[c.Key] = true
			delete(updates, c.Key)
		default:
			return notSent(c.Change)
		}
	}
	_, err := cat.UpdateNamespaceProperties(ctx, namespace, slices.Sorted(maps.Keys(removals)), updates)
	return err
}

// alterTable commits the changes as one transaction. An UpdateSchema looks names up in the schema it
// began with, so a change that names what an earlier one named begins a new one.
func alterTable(ctx context.Context, cat catalog.Catalog, ident table.Identifier, changes []change) (*table.Table, error) {
	const caseSensitive, allowIncompatibleChanges = true, false
	loaded, err := cat.LoadTable(ctx, ident)
	if err != nil {
		return nil, err
	}
	tx := loaded.NewTransaction()
	schema := tx.UpdateSchema(caseSensitive, allowIncompatibleChanges)
	var named [][]string
	for _, c := range changes {
		switch c.Change {
		case "setProperty":
			err = rejected(tx.SetProperties(iceberg.Properties{c.Key: c.Value}))
		case "removeProperty":
			err = rejected(tx.RemoveProperties([]string{c.Key}))
		default:
			if overlap(named, c.paths()) {
				if err := schema.Commit(); err != nil {
					return nil, rejected(err)
				}
				schema, named = tx.UpdateSchema(caseSensitive, allowIncompatibleChanges), nil
			}
			named = append(named, c.paths()...)
			err = changeColumn(schema, c)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := schema.Commit(); err != nil {
		return nil, rejected(err)
	}
	return tx.Commit(ctx)
}

// paths gives the fields that the change names.
func (c change) paths() [][]string {
	paths := [][]string{c.Field}
	if c.NewName != "" {
		paths = append(paths, c.sibling(c.NewName))
	}
	if position, ok := c.Position.(object); ok {
		paths = append(paths, c.sibling(position["after"].(string)))
	}
	return paths
}

func (c change) sibling(name string) []string {
	return append(slices.Clone(c.Field[:len(c.Field)-1]), name)
}

// overlap says whether a field of one list is, holds or lies in a field of the other.
func overlap(these, those [][]string) bool {
	for _, a := range these {
		for _, b := range those {
			if n := min(len(a), len(b)); slices.Equal(a[:n], b[:n]) {
				return true
			}
		}
	}
	return false
}

func changeColumn(schema *table.UpdateSchema, c change) (err error) {
	var fieldType iceberg.Type
	if c.Type != nil {
		if fieldType, err = new(fieldIDs).icebergType(c.Type); err != nil {
			return err
		}
	}
	switch c.Change {
	case "addColumn":
		schema.AddColumn(c.Field, fieldType, c.Comment, !c.Nullable, nil)
		move(schema, c)
	case "updateColumnPosition":
		move(schema, c)
	case "renameColumn":
		schema.RenameColumn(c.Field, c.NewName)
	case "updateColumnType":
		schema.UpdateColumn(c.Field, table.ColumnUpdate{FieldType: some(fieldType)})
	case "updateColumnNullability":
		schema.UpdateColumn(c.Field, table.ColumnUpdate{Required: some(!c.Nullable)})
	case "updateColumnComment":
		schema.UpdateColumn(c.Field, table.ColumnUpdate{Doc: some(c.Comment)})
	case "deleteColumn":
		if c.IfExists {
			return notSent("deletion of a column if it exists")
		}
		schema.DeleteColumn(c.Field)
	default:
		return notSent(c.Change)
	}
	return nil
}

// move puts the field where the change says, if it names a position.
func move(schema *table.UpdateSchema, c change) {
	switch position := c.Position.(type) {
	case string:
		schema.MoveFirst(c.Field)
	case object:
		schema.MoveAfter(c.Field, c.sibling(position["after"].(string)))
	}
}

func some[T any](value T) iceberg.Optional[T] {
	return iceberg.Optional[T]{Val: value, Valid: true}
}
