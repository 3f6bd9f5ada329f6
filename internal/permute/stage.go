package permute

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"modrun/api"
	"modrun/chain"
	"modrun/chain/data"
	"modrun/chain/loop"
	"modrun/host"
	"modrun/internal/trace"
)

// Stage is throw-away copies of the working folder, the store and the plugins' data, for sessions to start from.
type Stage struct {
	root                  string
	folder, store, plugin *mirror
}

// NewStage prepares copies for sessions like config. Close it afterwards.
func NewStage(config host.Config) (*Stage, error) {
	if err := config.Complete(); err != nil {
		return nil, err
	}
	root, err := os.MkdirTemp("", "modrun-")
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, err
	}
	s := &Stage{root: root}
	mirrorOf := func(original string, copied ...string) *mirror {
		if resolved, err := filepath.EvalSymlinks(original); err == nil {
			original = resolved
		}
		return &mirror{original: original, copied: filepath.Join(root, filepath.Join(copied...)), edit: s.editSettings}
	}
	s.folder, s.store, s.plugin = mirrorOf(config.Dir, "folder"), mirrorOf(config.StoreDir, "store"), mirrorOf(filepath.Join(config.DataDir, "plugins"), "plugins")
	return s, nil
}

// Close removes the copies.
func (s *Stage) Close() error { return os.RemoveAll(s.root) }

// editSettings has a project's own rules and hooks name the copy.
func (s *Stage) editSettings(relative string) func(string) string {
	if isSettings, _ := filepath.Match(filepath.Join(".claude", "settings*.json"), relative); isSettings {
		return s.InCopy
	}
	return nil
}

// InCopy is a text with each mention of the working folder naming its copy.
func (s *Stage) InCopy(text string) string { return s.folder.inCopy(text) }

// Real is the inverse of InCopy.
func (s *Stage) Real(text string) string {
	return replacePath(text, s.folder.copied, s.folder.original)
}

// DataInCopy is InCopy for every string of a value that JSON can hold.
func (s *Stage) DataInCopy(value any) any {
	text, err := data.JSON(value)
	quoted := func(path string) string { return strings.ReplaceAll(path, `\`, `\\`) }
	moved := movePath(string(text), quoted(s.folder.original), quoted(s.folder.copied))
	if err != nil || moved == string(text) {
		return value
	}
	value, _ = data.Parse([]byte(moved)) // only the inside of strings has changed
	return value
}

// SpareStore has config keep its store and its plugins' data in fresh copies.
func (s *Stage) SpareStore(config *host.Config) error {
	config.StoreDir, config.DataDir = s.store.copied, s.root
	return errors.Join(s.store.reset(), s.plugin.reset())
}

// Set has config start from fresh copies of everything, with the mods in an order.
func (s *Stage) Set(config *host.Config, order Order) error {
	path := func(name string) string {
		if name != "" && !filepath.IsAbs(name) && !strings.HasPrefix(strings.TrimSpace(name), "{") {
			name = filepath.Join(s.folder.original, name)
		}
		return s.InCopy(name)
	}
	paths := func(names []string) []string {
		moved := slices.Clone(names)
		for i, name := range names {
			moved[i] = path(name)
		}
		return moved
	}
	given := paths(config.PluginDirs)
	config.PluginDirs = nil
	for _, i := range order {
		config.PluginDirs = append(config.PluginDirs, given[i])
	}
	config.Dir, config.CopyOf = s.folder.copied, s.folder.original
	config.Settings, config.MCPConfigs = path(config.Settings), paths(config.MCPConfigs)
	config.Grants.Read.Items, config.Grants.Write.Items = paths(config.Grants.Read.Items), paths(config.Grants.Write.Items)
	trace.OnEngine(config, s.redirectCalls)
	trace.OnDispatch(config, s.refuseRealFolder)
	return cmp.Or(s.folder.reset(), s.SpareStore(config))
}

// redirectCalls sends to the copy a call on $ that spells out the real folder.
func (s *Stage) redirectCalls(engine *api.Engine) {
	bottom := engine.Bottom
	engine.Bottom = func(c *chain.Call) *loop.Future {
		if method, ok := api.LookupMethod(c.Dispatch().Event.Name); ok && method.Needs&(api.Read|api.Write|api.Run) != 0 {
			c.Input = s.DataInCopy(c.Input)
		}
		return bottom(c)
	}
}

// refuseRealFolder keeps a tool from running on input in which a mod has spelled out the real folder.
func (s *Stage) refuseRealFolder(d *chain.Dispatch) {
	if d.Event.Name == "tool.run" && !data.Equal(d.Input, s.DataInCopy(d.Input)) {
		d.Bottom = func(*chain.Call) *loop.Future {
			return loop.Resolved(api.ToolError(fmt.Sprintf("not run under --permute: its input names %s itself", s.folder.original)))
		}
	}
}
