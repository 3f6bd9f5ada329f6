package runtime

import "github.com/dop251/goja"

// library is the module "claude-code".
func (r *Realm) library() goja.Value { return r.VM.NewObject() }
