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

// alterTable commits the changes as one transaction.
func alterTable(ctx context.Context, cat catalog.Catalog, ident table.Identifier, changes []change) (*table.Table, error) {
	loaded, err := cat.LoadTable(ctx, ident)
	if err != nil {
		return nil, err
	}
	tx := loaded.NewTransaction()
	for _, c := range changes {
		switch c.Change {
		case "setProperty":
			err = rejected(tx.SetProperties(iceberg.Properties{c.Key: c.Value}))
		case "removeProperty":
			err = rejected(tx.RemoveProperties([]string{c.Key}))
		default:
			err = changeColumn(tx, c)
		}
		if err != nil {
			return nil, err
		}
	}
	return tx.Commit(ctx)
}

// changeColumn stages one change. Each has its own UpdateSchema, because that looks names up in the
// schema it began with, while a change names the columns as the one before it left them.
func changeColumn(tx *table.Transaction, c change) (err error) {
	const caseSensitive, allowIncompatibleChanges = true, false
	schema := tx.UpdateSchema(caseSensitive, allowIncompatibleChanges)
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
	return rejected(schema.Commit())
}

// move puts the field where the change says, if it names a position.
func move(schema *table.UpdateSchema, c change) {
	switch position := c.Position.(type) {
	case string:
		schema.MoveFirst(c.Field)
	case object:
		parent := slices.Clone(c.Field[:len(c.Field)-1])
		schema.MoveAfter(c.Field, append(parent, position["after"].(string)))
	}
}

func some[T any](value T) iceberg.Optional[T] {
	return iceberg.Optional[T]{Val: value, Valid: true}
}
