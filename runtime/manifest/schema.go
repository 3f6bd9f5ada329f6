package manifest

import (
	"modrun/chain/data"
)

// kind is a type of JSON value.
type kind struct {
	name string
	fits func(any) bool
}

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

func isStrings(value any) bool {
	_, ok := data.Strings(value)
	return ok
}

var (
	aString     = kind{"a string", is[string]}
	aBoolean    = kind{"true or false", is[bool]}
	anObject    = kind{"an object", is[*data.Object]}
	someStrings = kind{"an array of strings", isStrings}
)

func (d *Document) checkKind(at path, value any, want kind) bool {
	switch {
	case value == nil:
		d.report(Fatal, at, "add it, as "+want.name, "%s is missing", at)
	case !want.fits(value):
		d.report(Fatal, at, "", "%s must be %s, not %s", at, want.name, data.Kind(value))
	default:
		return true
	}
	return false
}

func (p *Plugin) checkManifest() {
	d := p.Manifest
	d.checkKind(path{"name"}, d.Fields.Get("name"), aString)
	for key, want := range map[string]kind{"version": aString, "userConfig": anObject} {
		if value := d.Fields.Get(key); value != nil {
			d.checkKind(path{key}, value, want)
		}
	}
}
