package main

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

	"github.com/apache/iceberg-go"
	"github.com/apache/iceberg-go/catalog"
	"github.com/apache/iceberg-go/table"
)

// decode reads JSON without rounding a 64-bit id. What the library's parsers refuse is a bad argument.
func decode[T any](text []byte) (value T, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	err = decoder.Decode(&value)
	return value, rejected(err)
}

// createIcebergTable gathers a table's definition from the updates that spell it.
func createIcebergTable(ctx context.Context, cat catalog.Catalog, ident table.Identifier, updates []byte) (*table.Table, error) {
	parts, err := decode[[]struct {
		Action, Location string
		Schema           *iceberg.Schema
		Spec             *iceberg.PartitionSpec
		SortOrder        table.SortOrder `json:"sort-order"`
		Updates          iceberg.Properties
	}](updates)
	if err != nil {
		return nil, err
	}
	var schema *iceberg.Schema
	var options []catalog.CreateTableOpt
	for _, part := range parts {
		switch part.Action {
		case table.UpdateAddSchema:
			schema = part.Schema
		case table.UpdateAddSpec:
			options = append(options, catalog.WithPartitionSpec(part.Spec))
		case table.UpdateAddSortOrder:
			options = append(options, catalog.WithSortOrder(part.SortOrder))
		case table.UpdateSetLocation:
			options = append(options, catalog.WithLocation(part.Location))
		case table.UpdateSetProperties:
			options = append(options, catalog.WithProperties(part.Updates))
		default:
			return nil, notSent(part.Action + " at creation")
		}
	}
	if schema == nil {
		return nil, notSent("table without a schema")
	}
	return cat.CreateTable(ctx, ident, schema, options...)
}

// updateTable hands a commit to the library's own parsers, and then to CommitTable.
func updateTable(ctx context.Context, cat catalog.Catalog, c call) (any, error) {
	requirements, err := decode[table.Requirements](c.Requirements)
	if err != nil {
		return nil, err
	}
	text, err := withSnapshotTimes(c.Updates)
	if err != nil {
		return nil, err
	}
	updates, err := decode[table.Updates](text)
	if err != nil {
		return nil, err
	}
	return metadataResult(cat.CommitTable(ctx, c.Ident, requirements, updates))
}

// withSnapshotTimes gives the present time to each snapshot that has none, as the protocol asks.
func withSnapshotTimes(text []byte) ([]byte, error) {
	updates, err := decode[[]object](text)
	if err != nil {
		return nil, err
	}
	for _, update := range updates {
		if snapshot, ok := update["snapshot"].(object); ok && snapshot["timestamp-ms"] == nil {
			snapshot["timestamp-ms"] = time.Now().UnixMilli()
		}
	}
	return json.Marshal(updates)
}
