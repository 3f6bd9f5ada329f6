package host

import (
	"context"

	"modrun/chain/data"
	"modrun/host/hooks"
	"modrun/host/model"
	"modrun/host/tools"
)

// forHook does work on the loop for a settings hook, as the doing of the plugin that declared it, if one did.
func (s *session) forHook(ctx context.Context, from *hooks.Origin, work func(*task) (any, error)) (any, error) {
	return within(ctx, s, func(t *task) (any, error) {
		t.by = t.cellNamed(from.Plugin)
		return work(t)
	})
}

// hookTools are the tools of an agent handler: the built-in ones, through mods, hooks and rules as a subagent's are.
type hookTools struct{ s *session }

func (hookTools) Offer() (offered []model.Tool) {
	for _, tool := range tools.Builtin() {
		offered = append(offered, model.Tool{Name: tool.Name, Description: tool.Description, Schema: tool.Schema()})
	}
	return offered
}

func (h hookTools) Use(ctx context.Context, from *hooks.Origin, use *data.Object) *data.Object {
	answer := data.Of("type", "tool_result", "tool_use_id", use.Get("id"))
	block, err := h.s.forHook(ctx, from, func(t *task) (any, error) {
		t.agent = t.newAgent(hooks.AgentID)
		t.agent.kind = newAgentKind(engineEntry(), hooks.AgentID, data.Of("disallowedTools", "Agent, Skill"))
		call, result := t.callTool(use.String("name"), use.String("id"), use.Object("input"))
		return answer.With("content", call.content, "is_error", result.Bool("isError") || result.Has("deny")), nil
	})
	if err != nil {
		return answer.With("content", err.Error(), "is_error", true)
	}
	return data.AsObject(block)
}
