package native

import "github.com/dop251/goja"

// ReadOnly is the half of a goja.DynamicObject that refuses changes.
type ReadOnly struct{}

// Set refuses.
func (ReadOnly) Set(string, goja.Value) bool { return false }

// Delete refuses.
func (ReadOnly) Delete(string) bool { return false }

// Opaque makes a goja.DynamicObject of a struct that embeds it, in which JavaScript can see nothing.
type Opaque struct{ ReadOnly }

// Get finds nothing.
func (Opaque) Get(string) goja.Value { return nil }

// Has finds nothing.
func (Opaque) Has(string) bool { return false }

// Keys lists nothing.
func (Opaque) Keys() []string { return nil }
