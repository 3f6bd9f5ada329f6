package validate

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
)

const maxWasm = 64 << 20

// Wasm is a file that a module's $.wasm.compile names.
type Wasm struct {
	Module string   `json:"module"`
	File   WasmFile `json:"file"`
}

// WasmFile says which bytes a .wasm file holds, and what they ask for and offer.
type WasmFile struct {
	Path    string       `json:"path"`
	Size    int          `json:"size"`
	SHA256  string       `json:"sha256"`
	Imports []WasmImport `json:"imports"`
	Exports []WasmExport `json:"exports"`
}

// WasmImport is something a WebAssembly module asks for.
type WasmImport struct {
	Module string `json:"module"`
	WasmExport
}

// WasmExport is something a WebAssembly module offers.
type WasmExport struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
}

// From the WebAssembly binary format.
const (
	wasmHeader    = "\x00asm\x01\x00\x00\x00"
	importSection = 2
	exportSection = 7
)

var wasmKinds = []string{"function", "table", "memory", "global", "tag"}

// readWasm reads the imports and exports. It does not check the code.
func readWasm(path string, content []byte) (WasmFile, bool) {
	sum := sha256.Sum256(content)
	file := WasmFile{Path: path, Size: len(content), SHA256: hex.EncodeToString(sum[:]), Imports: []WasmImport{}, Exports: []WasmExport{}}
	rest, isWasm := bytes.CutPrefix(content, []byte(wasmHeader))
	for all := (&wasmReader{rest: rest}); isWasm && len(all.rest) > 0; {
		id, section := all.number(), &wasmReader{rest: all.sized()}
		if id == importSection || id == exportSection {
			for count := section.number(); count > 0 && !section.isBroken; count-- {
				section.entry(&file, id == importSection)
			}
		}
		isWasm = !all.isBroken && !section.isBroken
	}
	return file, isWasm
}

type wasmReader struct {
	rest     []byte
	isBroken bool
}

func (r *wasmReader) number() uint64 {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 {
		r.rest, r.isBroken = nil, true
		return 0
	}
	r.rest = r.rest[size:]
	return n
}

func (r *wasmReader) sized() (part []byte) {
	if size := r.number(); size <= uint64(len(r.rest)) {
		part, r.rest = r.rest[:size], r.rest[size:]
	} else {
		r.rest, r.isBroken = nil, true
	}
	return part
}

func (r *wasmReader) entry(file *WasmFile, isImport bool) {
	var module string
	if isImport {
		module = string(r.sized())
	}
	name, kind := string(r.sized()), r.number()
	if kind >= uint64(len(wasmKinds)) {
		r.isBroken = true
		return
	}
	item := WasmExport{name, wasmKinds[kind]}
	if isImport {
		r.skipType(item.Kind)
		file.Imports = append(file.Imports, WasmImport{module, item})
	} else {
		r.number()
		file.Exports = append(file.Exports, item)
	}
}

func (r *wasmReader) skipType(kind string) {
	const nullableReference, reference, hasMaximum = 0x63, 0x64, 1
	if kind == "table" || kind == "global" {
		if valueType := r.number(); valueType == nullableReference || valueType == reference {
			r.number()
		}
	}
	first := r.number()
	if kind == "table" || kind == "memory" || kind == "tag" {
		r.number()
	}
	if (kind == "table" || kind == "memory") && first&hasMaximum != 0 {
		r.number()
	}
}
