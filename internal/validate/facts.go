package validate

import (
	"strings"

	"modrun/chain/data"
	"modrun/runtime/scan"
)

// describe says what a module does, a line for each kind of thing.
func describe(m *scan.Report) []fact {
	var facts []fact
	add := func(label string, items []string) {
		if len(items) > 0 {
			facts = append(facts, fact{label, strings.Join(items, ", ")})
		}
	}
	var hooks, caught, uncaught []string
	for _, hook := range m.Hooks {
		hooks = append(hooks, showHook(hook)+showDefaultKeys(hook))
		if hook.IsGate && hook.HasCatch {
			caught = append(caught, showHook(hook))
		} else if hook.IsGate {
			uncaught = append(uncaught, showHook(hook))
		}
	}
	add("hooks", hooks)
	add("gates with .catch", caught)
	add("gates without .catch", uncaught)
	add("calls", m.Calls.Sorted())
	add("next.to", m.NextTo.Sorted())
	add("env reads", m.EnvReads.Sorted())
	add("env writes", m.EnvWrites.Sorted())
	add("state reads", stateNames(m.StateReads))
	add("state writes", stateNames(m.StateWrites))
	add("state kept", stateNames(m.StateKept))
	add("hosts", m.Hosts.Sorted())
	add("other hosts through", m.UnreadHosts.Sorted())
	for _, kind := range []string{"command", "tool", "agent"} {
		add(kind+"s", m.Registered[kind].Sorted())
	}
	add("other names through", m.UnreadRegisters.Sorted())
	add("rows", m.Rows.Sorted())
	add("telemetry", m.Telemetry.Sorted())
	add("clients", m.Clients.Sorted())
	add("shaders", m.Shaders.Sorted())
	add("wasm", m.Wasm.Sorted())
	if nouns := m.Nouns; nouns != nil {
		add("adds to $", nouns.Adds)
		add("adds unless there", nouns.AddsUnlessThere)
		add("replaces on $", nouns.Replaces)
		add("streams on $", nouns.Streams)
		add("withholds from $", nouns.Withholds)
		if nouns.WithholdsAll {
			add("withholds from $", []string{"everything"})
		}
	}
	return facts
}

func stateNames(names scan.StateNames) []string {
	var texts []string
	for _, name := range names.Sorted() {
		texts = append(texts, name.String())
	}
	return texts
}

// showHook writes a hook as tool.call{tool=Bash}.
func showHook(hook *scan.Hook) string {
	const longest = 200
	matcher := []rune(showMatcher(hook.Matcher))
	switch {
	case string(matcher) == "{}":
		matcher = nil
	case len(matcher) == 0 || matcher[0] != '{':
		matcher = []rune("{" + string(matcher) + "}")
	}
	if len(matcher) > longest {
		matcher = append(matcher[:longest], '…')
	}
	return hook.Pattern.String() + string(matcher)
}

// showDefaultKeys names the keys that the engine fills in, since they narrow a hook unseen.
func showDefaultKeys(hook *scan.Hook) string {
	if len(hook.DefaultKeys) == 0 {
		return ""
	}
	return " (default matcher key: " + strings.Join(hook.DefaultKeys, ", ") + ")"
}

func showMatcher(matcher any) string {
	var parts []string
	switch m := data.AsObject(matcher); {
	case m.Has("is"):
		return data.Text(m.Get("is"))
	case m.Has("regex"):
		return "/" + m.String("regex") + "/" + m.String("flags")
	case m.Has("anyOf"):
		for _, member := range m.List("anyOf") {
			parts = append(parts, showMatcher(member))
		}
		return strings.Join(parts, "|")
	case m.Has("has"):
		for key, member := range m.Object("has").All() {
			parts = append(parts, key+"="+showMatcher(member))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	}
	return "?"
}
