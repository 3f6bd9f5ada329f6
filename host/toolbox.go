package host

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"modrun/chain/data"
	"modrun/host/model"
	"modrun/host/sandbox"
	"modrun/host/tools"
)

// tool is a tool of the session.
type tool struct {
	entry
	*tools.Tool
	// schema is set where the input is the tool's own to check, and the result is text or blocks.
	schema                          *data.Object
	isMCP, isReadOnly, isConcurrent bool
	// run gives the tool's result. It is nil where only a hook can.
	run func(t *task, call *toolCall, input *data.Object) (any, error)
}

func (s *session) builtinTools() []*tool {
	all := []*tool{agentTool(), skillTool()}
	for _, builtin := range tools.Builtin() {
		all = append(all, &tool{entry: engineEntry(), Tool: builtin, run: (*task).runBuiltin})
	}
	slices.SortFunc(all, func(a, b *tool) int { return cmp.Compare(a.Name, b.Name) })
	return all
}

// declaredTool is a tool that a mod describes and serves.
func declaredTool(e entry, name string, spec *data.Object) *tool {
	return &tool{
		entry: e, Tool: &tools.Tool{Name: name, Description: spec.String("description")},
		schema: cmp.Or(spec.Object("inputSchema"), data.Of("type", "object")), isConcurrent: spec.Bool("isConcurrencySafe"),
	}
}

func findTool(among []*tool, name string) *tool {
	if i := slices.IndexFunc(among, func(t *tool) bool { return t.Name == name }); i >= 0 {
		return among[i]
	}
	return nil
}

func (t *task) registerTool(spec *data.Object) (any, error) {
	name := "mcp__" + t.caller().Name + "__" + spec.String("name")
	added := declaredTool(t.registeredEntry("tool", name), name, spec)
	added.isMCP = true
	t.tools = append(slices.DeleteFunc(t.tools, func(other *tool) bool { return other.Name == name }), added)
	t.pool = nil
	return added.registered, nil
}

// listTools is the bottom of tool.list.
func (t *task) listTools(*data.Object) (any, error) {
	t.connectServers()
	listed := []any{}
	for _, tool := range t.tools {
		if t.cause.Dispatch().Caller != nil && t.policy.Removes(tool.Name) {
			continue
		}
		info := data.Of("name", tool.Name, "description", tool.Description, "mcp", tool.isMCP)
		if tool.plugin != nil {
			info.Set("registeredBy", tool.provider)
		}
		listed = append(listed, info)
	}
	return listed, nil
}

// toolPool is the session's tools as the tool.list hooks left them.
func (t *task) toolPool() ([]*tool, error) {
	if t.pool != nil {
		return t.pool, nil
	}
	answer, err := t.raise("tool.list", data.Of())
	if err != nil { // the sandbox refused a hook, which may have meant to take tools away
		t.turn.end(modelError, err)
		return nil, err
	}
	pool := slices.Clone(t.tools)
	if listed := answer.List("value"); len(listed) > 0 {
		pool = []*tool{}
		for _, value := range listed {
			info := data.AsObject(value)
			if name := info.String("name"); name != "" && findTool(pool, name) == nil {
				added := declaredTool(engineEntry(), name, info)
				added.isReadOnly = info.Bool("isReadOnly")
				pool = append(pool, cmp.Or(findTool(t.tools, name), added))
			}
		}
	}
	if t.cause == nil { // beneath a hook, that hook has had no say
		t.pool, t.main.offered = pool, nil
	}
	return pool, nil
}

// offered is the tools that the task's agent is shown.
func (t *task) offered() []*tool {
	if pool, err := t.toolPool(); err == nil && t.agent.offered == nil {
		t.agent.offered = slices.DeleteFunc(append([]*tool{}, pool...), func(tool *tool) bool { return !t.isOffered(tool, "list") })
	}
	return t.agent.offered
}

func (t *task) isOffered(tool *tool, purpose string) bool {
	if t.policy.Removes(tool.Name) || !t.agent.mayUse(tool.Name) {
		return false
	}
	e := t.agent.own(data.Of("tool", tool.Name, "provider", tool.provider, "for", purpose))
	if t.agent != t.main {
		e.Set("subagentType", t.agent.kind.name)
	}
	answer, err := t.raise("tool.offer", e)
	return err == nil && answer.Bool("isOffered")
}

func (t *task) describe(offered []*tool) (described []model.Tool) {
	for _, tool := range offered {
		description, isKnown := t.descriptions[tool.Name]
		if !isKnown {
			description = t.ask("tool.describe", data.Of("tool", tool.Name, "description", tool.Description, "provider", tool.provider)).String("description")
			if t.descriptions == nil {
				t.descriptions = map[string]string{}
			}
			t.descriptions[tool.Name] = description
		}
		described = append(described, model.Tool{Name: tool.Name, Description: description, Schema: cmp.Or(tool.schema, tool.Schema())})
	}
	return described
}

// dir is the folder that the task's agent works in.
func (t *task) dir() string { return cmp.Or(t.agent.cwd, t.cwd) }

func (t *task) builtinCall(input *data.Object) tools.Call {
	return tools.Call{Input: input, Dir: t.dir(), Cell: t.cell(), Env: t.env.Load().With(map[string]string{"CLAUDECODE": "1", "CLAUDE_CODE_SESSION_ID": t.id})}
}

func (t *task) runBuiltin(call *toolCall, input *data.Object) (any, error) {
	if call.tool.Name == "Bash" && t.leavesOut("Bash commands") {
		return data.AsObject(dryResult(call.tool)).With("stdout", notRun), nil
	}
	use, endedIn := t.builtinCall(input), ""
	var job *tools.Job
	workDirs := []string{t.Dir}
	for _, dir := range t.policy.Config().MoreDirs {
		workDirs = append(workDirs, t.engine.Resolve(dir))
	}
	use.Shell = &tools.Shell{
		Life: t.life, Scratch: t.scratch, OnBackground: func(started *tools.Job) { job = started },
		OnChdir: func(dir string) string {
			if endedIn = dir; !slices.ContainsFunc(workDirs, func(workDir string) bool { return sandbox.Holds(workDir, dir) }) {
				endedIn = t.Dir
			}
			return endedIn
		},
	}
	if t.by == nil { // they may hold variables that a plugin was not granted
		use.Shell.Preamble = t.exports
	}
	result, err := block(t, func(ctx context.Context) (*data.Object, error) {
		result, err := call.tool.Run(ctx, use)
		if job != nil { // counted here, so that closing the session can never miss it
			t.workers.Go(func() { <-job.Done })
		}
		return result, err
	})
	switch {
	case err != nil:
		return nil, err
	case job != nil:
		t.watchJob(job, call.dispatch.Caller == nil)
	case endedIn != "" && endedIn != t.cwd && t.agent == t.main:
		change := data.Of("old_cwd", t.cwd, "new_cwd", endedIn)
		t.cwd = endedIn
		t.classic("CwdChanged", change)
	case call.tool.Name == "Read" && call.dispatch.Caller == nil:
		call.notes = append(call.notes, t.nestedNotes(use.Path())...)
	}
	if path := use.Path(); path != "" {
		t.seenFiles[path] = true
	}
	return result, nil
}

// watchJob has the session wait for a command that went to the background, and tells the model that asked for it.
func (t *task) watchJob(job *tools.Job, isForModel bool) {
	by := t.by
	t.track(t.loop.Off(func() (any, error) { return <-job.Done, nil }).Map(func(any) (any, error) {
		if isForModel {
			summary := fmt.Sprintf("Background command %q completed (exit code %d)", job.Command, job.Code)
			t.notify(taskNotification(job.ID, summary, "<output-file>"+job.OutputPath+"</output-file>"), by)
		}
		return nil, nil
	}))
}

// content is what the model reads of a result. The error says why the result is none of this tool's.
func (tl *tool) content(result any) (any, error) {
	if tl.schema == nil {
		if err := tl.CheckResult(result); err != nil {
			return nil, err
		}
		return tl.Text(data.AsObject(result)), nil
	}
	blocks, isList := result.([]any)
	isNoBlock := func(block any) bool { return data.AsObject(block).String("type") == "" }
	if _, isText := result.(string); isText || isList && !slices.ContainsFunc(blocks, isNoBlock) {
		return result, nil
	} else if result == nil {
		return "(" + tl.Name + " completed with no output)", nil
	}
	return nil, fmt.Errorf("expected a string or a list of content blocks, received %s", data.Kind(result))
}
