package main

import (
	"encoding/json"
	"fmt"

	"github.com/apache/iceberg-go"
)

// column is a column, or with its comment under Metadata, a field of a struct.
type column struct {
	Name, Comment string
	Type          json.RawMessage
	Nullable      bool
	Metadata      struct{ Comment string }
}

// atomicTypes gives the Iceberg type for each Spark type that has an exact match, decimals aside.
var atomicTypes = map[string]iceberg.Type{
	"boolean":       iceberg.PrimitiveTypes.Bool,
	"integer":       iceberg.PrimitiveTypes.Int32,
	"long":          iceberg.PrimitiveTypes.Int64,
	"float":         iceberg.PrimitiveTypes.Float32,
	"double":        iceberg.PrimitiveTypes.Float64,
	"string":        iceberg.PrimitiveTypes.String,
	"binary":        iceberg.PrimitiveTypes.Binary,
	"date":          iceberg.PrimitiveTypes.Date,
	"timestamp":     iceberg.PrimitiveTypes.TimestampTz,
	"timestamp_ntz": iceberg.PrimitiveTypes.Timestamp,
	"time(6)":       iceberg.PrimitiveTypes.Time,
	"variant":       iceberg.VariantType{},
}

// fieldIDs numbers the fields of one schema as it is translated.
type fieldIDs struct{ last int }

func (ids *fieldIDs) next() int {
	ids.last++
	return ids.last
}

func (ids *fieldIDs) icebergFields(columns []column) ([]iceberg.NestedField, error) {
	var fields []iceberg.NestedField
	for _, c := range columns {
		fieldType, err := ids.icebergType(c.Type)
		if err != nil {
			return nil, err
		}
		fields = append(fields, iceberg.NestedField{
			ID: ids.next(), Name: c.Name, Type: fieldType, Required: !c.Nullable, Doc: c.Comment + c.Metadata.Comment,
		})
	}
	return fields, nil
}

func (ids *fieldIDs) icebergType(spark json.RawMessage) (iceberg.Type, error) {
	var name string
	if json.Unmarshal(spark, &name) == nil {
		if atomic, ok := atomicTypes[name]; ok {
			return atomic, nil
		}
		var precision, scale int
		if _, err := fmt.Sscanf(name, "decimal(%d,%d)", &precision, &scale); err == nil {
			return iceberg.DecimalTypeOf(precision, scale), nil
		}
		return nil, notSent("type " + name)
	}
	var t struct {
		Type                            string
		Fields                          []column
		ElementType, KeyType, ValueType json.RawMessage
		ContainsNull, ValueContainsNull bool
	}
	if err := json.Unmarshal(spark, &t); err != nil {
		return nil, failure{"Unknown", "set-up", err}
	}
	switch t.Type {
	case "struct":
		fields, err := ids.icebergFields(t.Fields)
		return &iceberg.StructType{FieldList: fields}, err
	case "array":
		element, err := ids.icebergType(t.ElementType)
		return &iceberg.ListType{ElementID: ids.next(), Element: element, ElementRequired: !t.ContainsNull}, err
	case "map":
		key, err := ids.icebergType(t.KeyType)
		if err != nil {
			return nil, err
		}
		value, err := ids.icebergType(t.ValueType)
		return &iceberg.MapType{
			KeyID: ids.next(), KeyType: key, ValueID: ids.next(), ValueType: value, ValueRequired: !t.ValueContainsNull,
		}, err
	}
	return nil, notSent("type " + t.Type)
}

// sparkFields gives a table's columns, or if nested, a struct's fields.
func sparkFields(fields []iceberg.NestedField, nested bool) []object {
	columns := []object{}
	for _, f := range fields {
		c := object{"name": f.Name, "type": sparkType(f.Type), "nullable": !f.Required}
		if !nested {
			c["id"] = f.ID
		}
		if f.Doc != "" && nested {
			c["metadata"] = object{"comment": f.Doc}
		} else if f.Doc != "" {
			c["comment"] = f.Doc
		}
		columns = append(columns, c)
	}
	return columns
}

// sparkType gives Spark's JSON for a type. One that Spark lacks keeps its Iceberg name.
func sparkType(icebergType iceberg.Type) any {
	switch t := icebergType.(type) {
	case *iceberg.StructType:
		return object{"type": "struct", "fields": sparkFields(t.FieldList, true)}
	case *iceberg.ListType:
		return object{"type": "array", "elementType": sparkType(t.Element), "containsNull": !t.ElementRequired}
	case *iceberg.MapType:
		return object{
			"type": "map", "keyType": sparkType(t.KeyType), "valueType": sparkType(t.ValueType),
			"valueContainsNull": !t.ValueRequired,
		}
	}
	for name, atomic := range atomicTypes {
		if atomic.Equals(icebergType) {
			return name
		}
	}
	return icebergType.String()
}
