package main

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/apache/iceberg-go"
	"github.com/apache/iceberg-go/catalog"
	sqlcat "github.com/apache/iceberg-go/catalog/sql"
	"github.com/apache/iceberg-go/table"
	"github.com/apache/iceberg-go/view"
)

// definition is a table or a view to create.
type definition struct {
	Columns      []column
	Properties   iceberg.Properties
	QueryText    string
	Partitioning []struct {
		Transform string
		Columns   [][]string
	}
}

// transforms gives Iceberg's partition transform for each of Spark's.
var transforms = map[string]iceberg.Transform{
	"identity": iceberg.IdentityTransform{},
	"years":    iceberg.YearTransform{},
	"months":   iceberg.MonthTransform{},
	"days":     iceberg.DayTransform{},
	"hours":    iceberg.HourTransform{},
}

func createTable(ctx context.Context, cat catalog.Catalog, ident table.Identifier, d definition) (*table.Table, error) {
	fields, err := new(fieldIDs).icebergFields(d.Columns)
	if err != nil {
		return nil, err
	}
	schema := iceberg.NewSchema(0, fields...)
	var partitions []iceberg.PartitionOption
	for _, p := range d.Partitioning {
		transform, ok := transforms[p.Transform]
		if !ok || len(p.Columns) != 1 {
			return nil, notSent("transform " + p.Transform)
		}
		source := strings.Join(p.Columns[0], ".")
		name := source
		if p.Transform != "identity" {
			name += "_" + transform.String()
		}
		partitions = append(partitions, iceberg.AddPartitionFieldByName(source, name, transform, schema, nil))
	}
	spec, err := iceberg.NewPartitionSpecOpts(partitions...)
	if err != nil {
		return nil, rejected(err)
	}
	return cat.CreateTable(ctx, ident, schema, catalog.WithPartitionSpec(&spec), catalog.WithProperties(d.Properties))
}

// createView loads the view for its reply, since the library's CreateView gives none.
func createView(ctx context.Context, cat *sqlcat.Catalog, ident table.Identifier, d definition) (any, error) {
	fields, err := new(fieldIDs).icebergFields(d.Columns)
	if err != nil {
		return nil, err
	}
	if err := cat.CreateView(ctx, ident, iceberg.NewSchema(0, fields...), d.QueryText, d.Properties); err != nil {
		return nil, err
	}
	created, err := viewResult(cat.LoadView(ctx, ident))
	if err != nil {
		return nil, failure{"Unknown", "transient", err} // The view was made, and another client may have dropped it.
	}
	return created, nil
}

func viewResult(m view.Metadata, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return object{
		"queryText":  m.CurrentVersion().Representations[0].Sql,
		"columns":    sparkFields(m.CurrentSchema().Fields(), false),
		"properties": m.Properties(),
	}, nil
}

func tableResult(t *table.Table, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	return metadataResult(t.Metadata(), t.MetadataLocation(), nil)
}

func metadataResult(m table.Metadata, location string, err error) (any, error) {
	if err != nil {
		return nil, err
	}
	partitioning, spec := []object{}, m.PartitionSpec()
	for _, f := range spec.Fields() {
		name := f.Transform.String()
		for spark, transform := range transforms {
			if transform.Equals(f.Transform) {
				name = spark
			}
		}
		path := pathOf(f.SourceID(), m.CurrentSchema().Fields())
		partitioning = append(partitioning, object{"transform": name, "columns": [][]string{path}})
	}
	text, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	metadata, err := decode[object](text)
	if err != nil {
		return nil, err
	}
	delete(metadata, "properties")
	metadata["metadata-location"] = location
	return object{
		"id":           m.TableUUID(),
		"columns":      sparkFields(m.CurrentSchema().Fields(), false),
		"partitioning": partitioning,
		"properties":   m.Properties(),
		"metadata":     metadata,
	}, nil
}

// pathOf gives the names that lead to a field, or none if it is gone. The library joins them by dots,
// which a name may hold too.
func pathOf(id int, fields []iceberg.NestedField) []string {
	for _, f := range fields {
		if f.ID == id {
			return []string{f.Name}
		}
		if nested, ok := f.Type.(iceberg.NestedType); ok {
			if rest := pathOf(id, nested.Fields()); len(rest) > 0 {
				return append([]string{f.Name}, rest...)
			}
		}
	}
	return []string{}
}
