package host

import (
	"cmp"
	"slices"
	"strings"

	"modrun/chain/data"
	"modrun/host/permission"
	"modrun/host/project"
	"modrun/host/tools"
)

const generalPurpose = "general-purpose"

// agentKind is a type of subagent.
type agentKind struct {
	entry
	name, description, prompt string
	maxTurns                  int
	omitsInstructions         bool
	spec                      *data.Object // its front matter, or what a mod registered
	source                    project.Source
	path                      string
}

func newAgentKind(e entry, name string, spec *data.Object) *agentKind {
	return &agentKind{
		entry: e, name: name, description: spec.String("description"), prompt: spec.String("prompt"), spec: spec,
		maxTurns: int(spec.Number("maxTurns")), omitsInstructions: spec.Bool("omitClaudeMd"), source: project.Source{Kind: "built-in"},
	}
}

func builtinAgents() []*agentKind {
	kind := func(name, description, withheld string) *agentKind {
		prompt := "You are a subagent. " + description + " End with a short report."
		return newAgentKind(engineEntry(), name, data.Of("description", description, "prompt", prompt, "disallowedTools", withheld))
	}
	return []*agentKind{
		kind("Explore", "It finds things in the code, and changes nothing.", "Agent, Edit, Write"),
		kind(generalPurpose, "It carries out any task of several steps.", ""),
		kind("Plan", "It works out how to make a change, and does not make it.", "Agent, Edit, Write"),
	}
}

func (k *agentKind) allows(tool string) bool {
	names := func(pattern string) bool {
		pattern, _, _ = strings.Cut(pattern, "(")
		return permission.Wildcard(pattern, tool) || strings.HasPrefix(tool, pattern+"__")
	}
	return (k.spec.Get("tools") == nil || slices.ContainsFunc(project.Names(k.spec.Get("tools")), names)) &&
		!slices.ContainsFunc(project.Names(k.spec.Get("disallowedTools")), names)
}

func findAgentKind(among []*agentKind, name string) *agentKind {
	if i := slices.IndexFunc(among, func(k *agentKind) bool { return k.name == name }); i >= 0 {
		return among[i]
	}
	return nil
}

// unapplied are the fields of an agent's definition that modrun does not apply.
var unapplied = []string{"isolation", "mcpServers", "memory", "skills", "initialPrompt"}

func (s *session) addAgentKind(kind *agentKind) {
	s.agentKinds = append(slices.DeleteFunc(s.agentKinds, func(other *agentKind) bool { return other.name == kind.name }), kind)
}

func (t *task) registerAgent(spec *data.Object) (any, error) {
	name := t.caller().Name + ":" + spec.String("name")
	kind := newAgentKind(t.registeredEntry("agent", name), name, spec)
	if kind.source = t.pluginSource(t.caller().Name, ""); t.by != nil { // its hooks are then a confined plugin's, whoever registers it
		kind.source.Plugin = t.by.Plugin()
	}
	t.addAgentKind(kind)
	return kind.registered, nil
}

func (t *task) offeredAgents() (offered []*agentKind) {
	if !t.agent.mayUse("Agent") {
		return nil
	}
	for _, kind := range slices.Clone(t.agentKinds) {
		answer, err := t.raise("agent.offer", data.Of("agent", kind.name, "description", kind.description, "source", kind.source.Kind, "provider", kind.provider))
		if err == nil && answer.Bool("isOffered") {
			offered = append(offered, kind)
		}
	}
	return offered
}

func unknownAgent(name string, known []*agentKind) error {
	names := make([]string, len(known))
	for i, kind := range known {
		names[i] = kind.name
	}
	return tools.Failure("Agent type '" + name + "' not found. Available agents: " + strings.Join(names, ", "))
}

// setMode gives an agent the permissionMode of its type, unless the session's is a lenient one already.
// All that it then does is the doing of any plugin that chose the mode.
func (t *task) setMode(child, parent *agent) error {
	kind, config := child.kind, t.policy.Config()
	mode, err := permission.ParseMode(kind.spec.String("permissionMode"))
	isLenient := func(mode permission.Mode) bool {
		return mode == permission.AcceptEdits || mode == permission.Auto || mode == permission.Bypass
	}
	if child.mode = parent.mode; err != nil || isLenient(config.Mode) || mode == permission.Bypass && config.ForbidsBypass {
		return nil // with no mode of its own it inherits
	}
	if kind.source.Kind == "projectSettings" && isLenient(mode) {
		if err := t.vetCheckout(t.settings, "the permissionMode in "+kind.path); err != nil {
			return err
		}
	}
	child.mode, t.by = mode, cmp.Or(t.cellNamed(kind.source.Plugin), t.by)
	return nil
}

// rules is the policy that the task's agent works under.
func (t *task) rules() *permission.Policy {
	if t.agent.mode == "" {
		return t.policy
	}
	config := t.policy.Config()
	config.Mode = t.agent.mode
	return permission.New(config)
}
