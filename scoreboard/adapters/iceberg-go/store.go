package main

import (
	"context"
	"errors"
	"maps"
	"sync"

	"github.com/apache/iceberg-go"
	"github.com/apache/iceberg-go/catalog"
	sqlcat "github.com/apache/iceberg-go/catalog/sql"
	"github.com/uptrace/bun/driver/sqliteshim"
)

// store is one database and warehouse, with a catalog and a connection pool for each client.
type store struct {
	folder     string
	name       string
	properties iceberg.Properties
	lock       sync.Mutex
	clients    map[int]*sqlcat.Catalog
}

// initialize opens the first client. The options become catalog properties, and win over the defaults.
func (s *store) initialize(ctx context.Context, name string, options iceberg.Properties) (any, error) {
	s.name, s.clients = name, map[int]*sqlcat.Catalog{}
	s.properties = iceberg.Properties{
		"type":            "sql",
		sqlcat.DriverKey:  sqliteshim.ShimName,
		sqlcat.DialectKey: string(sqlcat.SQLite),
		// NewCatalog's comment advises WAL and a busy timeout for concurrent writers.
		"uri":       "file:" + s.folder + "/catalog.db?_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)",
		"warehouse": "file://" + s.folder + "/warehouse",
	}
	maps.Copy(s.properties, options)
	_, err := s.client(ctx, 0)
	return object{
		"protocol":   1,
		"dialect":    "spark",
		"interfaces": []string{"SupportsNamespaces", "TableCatalog", "ViewCatalog", "RelationCatalog"},
		"features":   []string{"concurrent", "icebergMetadata", "ownApi"},
		"product":    "iceberg-go " + iceberg.Version(),
	}, err
}

// client gives the catalog of that client, and opens it on first use.
func (s *store) client(ctx context.Context, number int) (*sqlcat.Catalog, error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.clients[number] == nil {
		opened, err := catalog.Load(ctx, s.name, maps.Clone(s.properties))
		if err != nil {
			return nil, failure{"Unknown", "set-up", err}
		}
		s.clients[number] = opened.(*sqlcat.Catalog)
	}
	return s.clients[number], nil
}

// reopen closes that client's catalog and opens it again.
func (s *store) reopen(ctx context.Context, number int) error {
	s.lock.Lock()
	old := s.clients[number]
	delete(s.clients, number)
	s.lock.Unlock()
	closing := old.Close()
	_, opening := s.client(ctx, number)
	return errors.Join(closing, opening)
}
