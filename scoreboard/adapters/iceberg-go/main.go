// This program is a catspec adapter for iceberg-go's SQL catalog, on SQLite and a warehouse in a
// temporary folder. It speaks the Spark dialect of docs/protocol.md.
package main

import (
	"encoding/json"
	"io"
	"log"
	"os"
	"sync"
)

func main() {
	folder, err := os.MkdirTemp("", "catspec-iceberg-go-")
	if err != nil {
		log.Fatal(err)
	}
	// The library writes a table that has no location under the working folder.
	if err := os.Chdir(folder); err != nil {
		log.Fatal(err)
	}
	if folder, err = os.Getwd(); err != nil { // TMPDIR may be relative.
		log.Fatal(err)
	}
	err = serve(&store{folder: folder}, os.Stdin, os.Stdout)
	if removal := os.RemoveAll(folder); removal != nil {
		log.Print(removal)
	}
	if err != io.EOF {
		log.Fatal(err)
	}
}

// serve answers each call on a goroutine of its own, and gives the error that ended the input.
// A client has one call in flight at a time, so its calls stay in order.
func serve(s *store, in io.Reader, out io.Writer) error {
	var inFlight sync.WaitGroup
	defer inFlight.Wait()
	var writing sync.Mutex
	calls, replies := json.NewDecoder(in), json.NewEncoder(out)
	for {
		var c call
		if err := calls.Decode(&c); err != nil {
			return err
		}
		inFlight.Go(func() {
			reply := replyTo(s, c)
			writing.Lock()
			defer writing.Unlock()
			if err := replies.Encode(reply); err != nil {
				log.Fatal(err)
			}
		})
	}
}
