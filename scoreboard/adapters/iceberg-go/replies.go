package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"runtime/debug"
	"strings"

	"github.com/apache/iceberg-go"
	"github.com/apache/iceberg-go/catalog"
	"github.com/apache/iceberg-go/table"
)

// object is a JSON object.
type object = map[string]any

// failure is an error with its class and attribution in the protocol.
type failure struct {
	class, attribution string
	error
}

// notSent refuses what the library's API cannot express.
func notSent(what any) error {
	return failure{"Unsupported", "not-sent", fmt.Errorf("iceberg-go's SQL catalog has no %v", what)}
}

// rejected marks the error, if any, of a step that only validates. Most of those have no sentinel.
func rejected(err error) error {
	if err == nil {
		return nil
	}
	return failure{"IllegalArgument", "", err}
}

// sentinels lists the library's errors, each with what it stands for. The first match counts.
var sentinels = []failure{
	{"NoSuchNamespace", "", catalog.ErrNoSuchNamespace},
	{"NamespaceAlreadyExists", "", catalog.ErrNamespaceAlreadyExists},
	{"NonEmptyNamespace", "", catalog.ErrNamespaceNotEmpty},
	{"NoSuchTable", "", catalog.ErrNoSuchTable},
	{"TableAlreadyExists", "", catalog.ErrTableAlreadyExists},
	{"NoSuchView", "", catalog.ErrNoSuchView},
	{"ViewAlreadyExists", "", catalog.ErrViewAlreadyExists},
	{"Other", "refusal", table.ErrCommitFailed},
	{"Unsupported", "", iceberg.ErrNotImplemented},
	{"IllegalArgument", "", iceberg.ErrInvalidArgument},
	{"IllegalArgument", "", iceberg.ErrInvalidSchema},
	{"IllegalArgument", "", iceberg.ErrInvalidPartitionSpec},
	{"IllegalArgument", "", table.ErrInvalidMetadata},
}

func classify(err error) failure {
	var known failure
	if errors.As(err, &known) {
		return known
	}
	for _, sentinel := range sentinels {
		if errors.Is(err, sentinel.error) {
			return sentinel
		}
	}
	// A failed requirement has no sentinel, and only this text tells it apart.
	if strings.HasPrefix(strings.ToLower(err.Error()), "requirement failed") {
		return failure{"Other", "refusal", err}
	}
	return failure{"Other", "", err}
}

// replyTo makes the call and gives its reply. A panic is a bare failure, with its stack in the log.
func replyTo(s *store, c call) (reply object) {
	defer func() {
		if cause := recover(); cause != nil {
			log.Printf("panic: %v\n%s", cause, debug.Stack())
			reply = object{"seq": c.Seq, "error": "Other", "message": fmt.Sprint("panic: ", cause)}
		}
	}()
	result, err := answer(context.Background(), s, c)
	if err == nil {
		return object{"seq": c.Seq, "ok": result}
	}
	f := classify(err)
	reply = object{"seq": c.Seq, "error": f.class, "message": err.Error()}
	if f.attribution != "" {
		reply["attribution"] = f.attribution
	}
	return reply
}
