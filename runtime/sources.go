package runtime

import (
	"os"
	"path/filepath"
	"slices"

	"modrun/chain/data"
)

// Sources gives, by path, what the mod was made from: two that have the same behave the same.
// It compiles the Client modules now, so that a later save cannot change them under this copy.
func (m *Mod) Sources() map[string]string {
	sources := map[string]string{}
	fields := func(object *data.Object) string {
		text, _ := data.JSON(object) // it was read from JSON
		return string(text)
	}
	sources[m.Manifest.Manifest.Path] = fields(m.Manifest.Manifest.Fields)
	for _, file := range m.Manifest.Hooks {
		sources[file.Path] += fields(file.Fields)
	}
	if m.Report == nil {
		return sources
	}
	programs := []*Program{m.Program}
	for _, module := range m.Report.Clients.Sorted() {
		if program, err := m.viewProgram(module); err == nil { // else it fails when it is drawn
			programs = append(programs, program)
		}
	}
	for _, program := range programs {
		for _, path := range program.Bundle.Files {
			sources[path] = program.Bundle.Text(path)
		}
	}
	for _, name := range slices.Concat(m.Report.Wasm.Sorted(), m.Report.Shaders.Sorted()) {
		path := filepath.Join(m.Manifest.Root, name)
		content, _ := os.ReadFile(path) // missing is as good as empty
		sources[path] = string(content)
	}
	return sources
}
