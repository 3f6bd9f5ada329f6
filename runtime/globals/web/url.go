package web

import "modrun/runtime/globals/native"

func (g *Globals) urlHost() map[string]native.Func {
	panic(g.js.Error("Error", "URL is not built yet"))
}
