// Package rpc is the JSON-lines protocol between a peer and the test that drives it.
//
//	request  {"call": 1, "op": "send", "args": {...}}
//	reply    {"reply": 1, "result": ...} or {"reply": 1, "error": "..."}
//	event    {"event": "packet", ...}
package rpc

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"sync"
)

// Object is a JSON object.
type Object = map[string]any

var (
	operations = map[string]func(json.RawMessage) (any, error){}
	output     sync.Mutex
)

// Handle registers an operation, usually from an init function. Its arguments are decoded into A, and an
// unknown one is an error. Numbers in untyped arguments arrive as json.Number.
func Handle[A any](name string, operation func(A) (any, error)) {
	if operations[name] != nil {
		panic("operation registered twice: " + name)
	}
	operations[name] = func(raw json.RawMessage) (any, error) {
		var args A
		decoder := json.NewDecoder(bytes.NewReader(raw))
		decoder.UseNumber()
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(&args); err != nil {
			return nil, fmt.Errorf("arguments: %w", err)
		}
		return operation(args)
	}
}

// Emit reports an event.
func Emit(event string, fields Object) {
	fields["event"] = event
	if err := write(fields); err != nil {
		panic(err)
	}
}

// Serve answers requests, each in a goroutine of its own, until standard input ends.
func Serve() {
	input := json.NewDecoder(os.Stdin)
	for {
		var request struct {
			Call int
			Op   string
			Args json.RawMessage
		}
		if input.Decode(&request) != nil {
			return
		}
		go func() {
			result, err := run(request.Op, request.Args)
			if err == nil {
				err = write(Object{"reply": request.Call, "result": result})
			}
			if err != nil {
				_ = write(Object{"reply": request.Call, "error": err.Error()})
			}
		}()
	}
}

func run(name string, args json.RawMessage) (result any, err error) {
	operation := operations[name]
	if operation == nil {
		return nil, fmt.Errorf("no operation %q", name)
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%v", cause)
		}
	}()
	return operation(args)
}

func write(message Object) error {
	line, err := json.Marshal(message)
	if err != nil {
		return err
	}
	output.Lock()
	defer output.Unlock()
	_, err = os.Stdout.Write(append(line, '\n'))
	return err
}
