package main

import (
	"context"
	"encoding/json"
	"errors"
	"iter"

	"github.com/apache/iceberg-go"
	"github.com/apache/iceberg-go/catalog"
	"github.com/apache/iceberg-go/table"
)

// call holds the arguments of every operation that the adapter has.
type call struct {
	Seq, Client          int
	Op, Name             string
	Namespace, Ident, To table.Identifier
	Options, Properties  iceberg.Properties
	Cascade              bool
	Version              *string
	Timestamp            *int64
	WritePrivileges      []string
	Table, View          definition
	Changes              []change
	Requirements         json.RawMessage
	Updates              json.RawMessage
}

// answer makes one call on the catalog, and gives its result in the protocol's form.
func answer(ctx context.Context, s *store, c call) (any, error) {
	if c.Op == "initialize" {
		return s.initialize(ctx, c.Name, c.Options)
	}
	cat, err := s.client(ctx, c.Client)
	if err != nil {
		return nil, err
	}
	switch c.Op {
	case "reopen":
		return nil, s.reopen(ctx, c.Client)
	case "listNamespaces":
		return cat.ListNamespaces(ctx, c.Namespace)
	case "namespaceExists":
		return cat.CheckNamespaceExists(ctx, c.Namespace)
	case "loadNamespaceMetadata":
		return cat.LoadNamespaceProperties(ctx, c.Namespace)
	case "createNamespace":
		return nil, cat.CreateNamespace(ctx, c.Namespace, c.Properties)
	case "alterNamespace":
		return nil, alterNamespace(ctx, cat, c.Namespace, c.Changes)
	case "dropNamespace":
		if c.Cascade {
			return nil, notSent("cascade")
		}
		return true, cat.DropNamespace(ctx, c.Namespace)
	case "listTables":
		return collect(cat.ListTables(ctx, c.Namespace))
	case "tableExists":
		return cat.CheckTableExists(ctx, c.Ident)
	case "loadTable":
		if c.Version != nil || c.Timestamp != nil || c.WritePrivileges != nil {
			return nil, notSent("load by version, time or privilege")
		}
		return tableResult(cat.LoadTable(ctx, c.Ident))
	case "createTable":
		return tableResult(createTable(ctx, cat, c.Ident, c.Table))
	case "alterTable":
		return tableResult(alterTable(ctx, cat, c.Ident, c.Changes))
	case "renameTable":
		_, err := cat.RenameTable(ctx, c.Ident, c.To)
		return nil, err
	case "dropTable":
		return dropped(cat.DropTable(ctx, c.Ident), catalog.ErrNoSuchTable)
	case "purgeTable":
		return dropped(cat.PurgeTable(ctx, c.Ident), catalog.ErrNoSuchTable)
	case "createIcebergTable":
		return tableResult(createIcebergTable(ctx, cat, c.Ident, c.Updates))
	case "updateTable":
		return updateTable(ctx, cat, c)
	case "invalidateTable", "invalidateView":
		return nil, nil // The catalog caches neither.
	case "listViews":
		return collect(cat.ListViews(ctx, c.Namespace))
	case "viewExists":
		return cat.CheckViewExists(ctx, c.Ident)
	case "loadView":
		return viewResult(cat.LoadView(ctx, c.Ident))
	case "createView":
		return createView(ctx, cat, c.Ident, c.View)
	case "dropView":
		return dropped(cat.DropView(ctx, c.Ident), catalog.ErrNoSuchView)
	}
	return nil, notSent(c.Op)
}

// dropped says whether there was something to drop, which the library tells by an error.
func dropped(err, missing error) (bool, error) {
	if errors.Is(err, missing) {
		return false, nil
	}
	return true, err
}

func collect(listing iter.Seq2[table.Identifier, error]) ([]table.Identifier, error) {
	idents := []table.Identifier{}
	for ident, err := range listing {
		if err != nil {
			return nil, err
		}
		idents = append(idents, ident)
	}
	return idents, nil
}
