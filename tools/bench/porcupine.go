// Checks a history in Prestate's trace format with Porcupine, for tools/bench/histories.py.
//
//	porcupine register.yaml|store.yaml FILE
//
// Its models are those of the same names in models/. It exits as `prestate replay` does.
package main

import (
	"bufio"
	"encoding/json"
	"hash/maphash"
	"io"
	"log"
	"math"
	"os"
	"path/filepath"

	"github.com/anishathalye/porcupine"
)

type call struct {
	Client    int
	Start     int64
	End       *int64
	Operation string
	Args      struct {
		V, Old, New float64
		Key, Text   string
	}
	Result any
}

var register = porcupine.Model{
	Init: func() any { return nil },
	Step: func(value, input, _ any) (bool, any) {
		c := input.(*call)
		switch {
		case c.Operation == "read":
			return c.End == nil || c.Result == value, value
		case c.Operation == "write":
			return true, c.Args.V
		case value == c.Args.Old:
			return c.End == nil || c.Result == true, c.Args.New
		}
		return c.End == nil || c.Result == false, value
	},
	Hash: func(value any) uint64 {
		number, _ := value.(float64)
		return uint64(number)
	},
}

var seed = maphash.MakeSeed()

// The state is the text under one key.
var store = porcupine.Model{
	Partition: byKey,
	Init:      func() any { return "" },
	Step: func(text, input, _ any) (bool, any) {
		c := input.(*call)
		switch c.Operation {
		case "get":
			return c.End == nil || c.Result == text, text
		case "put":
			return true, c.Args.Text
		}
		return true, text.(string) + c.Args.Text
	},
	Hash: func(text any) uint64 { return maphash.String(seed, text.(string)) },
}

func byKey(history []porcupine.Operation) (parts [][]porcupine.Operation) {
	places := map[string]int{}
	for _, operation := range history {
		key := operation.Input.(*call).Args.Key
		if _, isKnown := places[key]; !isKnown {
			places[key] = len(parts)
			parts = append(parts, nil)
		}
		parts[places[key]] = append(parts[places[key]], operation)
	}
	return parts
}

func read(file io.Reader) (history []porcupine.Operation) {
	for decoder := json.NewDecoder(bufio.NewReader(file)); decoder.More(); {
		c := new(call)
		if err := decoder.Decode(c); err != nil {
			log.Panic(err)
		}
		end := int64(math.MaxInt64)
		if c.End != nil {
			end = *c.End
		}
		history = append(history,
			porcupine.Operation{ClientId: c.Client, Input: c, Call: c.Start, Return: end})
	}
	return history
}

func main() {
	models := map[string]porcupine.Model{"register.yaml": register, "store.yaml": store}
	file, err := os.Open(os.Args[2])
	if err != nil {
		log.Panic(err)
	}
	if !porcupine.CheckOperations(models[filepath.Base(os.Args[1])], read(file)) {
		os.Exit(1)
	}
}
