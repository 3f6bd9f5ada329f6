// Package data holds the values that cross a plugin's edge: JavaScript's plain
// data, with key order kept.
//
// A value is an any holding one of:
//
//	nil       undefined
//	Null      null
//	bool, float64, *big.Int
//	string    UTF-8, with a lone surrogate encoded as its code point would be
//	[]any     an array
//	*Object   an object
//	Opaque    a symbol or a function, carried but never looked into
//
// Values are shared between hooks and may hold cycles. Never change one that
// you did not just build: With and Without make changed copies.
package data

import (
	"math"
	"math/big"
)

type null struct{}

// Null is JavaScript's null.
var Null any = null{}

// MarshalJSON lets null stand in a value given to encoding/json.
func (null) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// Opaque is a symbol or a function, which only the runtime that made it can read.
type Opaque struct {
	IsFunction bool
	Ref        any
}

// MaxDepth is the deepest nesting that is read, written or let across an edge.
const MaxDepth = 10_000

// IsNullish reports whether v is undefined or null.
func IsNullish(v any) bool { return v == nil || v == Null }

// Whole returns v as an integer if it is a whole number that a float64 holds exactly.
func Whole(v any) (int, bool) {
	n, ok := v.(float64)
	if !ok || n != math.Trunc(n) || math.Abs(n) >= 1<<53 {
		return 0, false
	}
	return int(n), true
}

// Strings returns v as a list of strings if it is one.
func Strings(v any) ([]string, bool) {
	list, ok := v.([]any)
	if !ok {
		return nil, false
	}
	texts := make([]string, len(list))
	for i, item := range list {
		if texts[i], ok = item.(string); !ok {
			return nil, false
		}
	}
	return texts, true
}

// List makes an array of items.
func List[T any](items []T) []any {
	list := make([]any, len(items))
	for i, item := range items {
		list[i] = normal(item)
	}
	return list
}

// normal lets Go code write ints and string slices where a value is wanted.
func normal(v any) any {
	switch v := v.(type) {
	case int:
		return float64(v)
	case int64:
		return float64(v)
	case []string:
		return List(v)
	case *Object:
		if v == nil {
			return nil
		}
	}
	return v
}

// Kind names v's type for a message: "a string", "an array", "undefined".
func Kind(v any) string {
	switch v := v.(type) {
	case nil:
		return "undefined"
	case null:
		return "null"
	case bool:
		return "a boolean"
	case float64:
		return "a number"
	case *big.Int:
		return "a bigint"
	case string:
		return "a string"
	case []any:
		return "an array"
	case Opaque:
		if v.IsFunction {
			return "a function"
		}
		return "a symbol"
	}
	return "an object"
}
