package main

import (
	"strings"
	"testing"

	"github.com/gohadoop/gohadoop/examples/internal/exampletest"
)

// The sample is exported from a real server in interop/sql.

var example = exampletest.Example{Job: job, Settings: map[string]string{"db.table": "notes", "db.key": "id"}}

func TestSettingsAreNeeded(t *testing.T) {
	_, err := example.Try(t, nil)
	exampletest.WantError(t, err, "db.dsn")
}

func TestMalformedDSNKeepsItsPassword(t *testing.T) {
	for _, dsn := range []string{"ann:hunter2", "ann:hunter2/shop", "ann:hunter2/x@nowhere", "ann:hunter2(nowhere)/shop"} {
		_, err := example.Try(t, nil, "db.dsn", dsn)
		if err == nil || !strings.Contains(err.Error(), "connect to the database") || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got the error %v", dsn, err)
		}
	}
}
