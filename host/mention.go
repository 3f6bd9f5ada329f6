package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"modrun/chain"
	"modrun/chain/data"
	"modrun/host/permission"
	"modrun/host/sandbox"
)

const maxMentions = 100

type mentionKey struct{}

// attachMentions puts before the model the files that the turn's prompt names after an @.
func (t *task) attachMentions() {
	reader, seen := *t, map[string]bool{}
	reader.by = cmp.Or(t.turn.editor, t.by)
	for word := range strings.FieldsSeq(t.turn.text) {
		mention, isMention := strings.CutPrefix(strings.TrimRight(word, ".,;:!?)"), "@")
		if !isMention || mention == "" || seen[mention] || len(seen) == maxMentions {
			continue
		}
		seen[mention] = true
		e := t.mentionInput(mention)
		if info, err := os.Stat(e.String("path")); err == nil && info.IsDir() || t.isUnreadable(e.String("path")) {
			continue
		}
		d := &chain.Dispatch{Input: e}
		if answer, err := reader.run("prompt.mention", d); err == nil && !answer.Has("deny") {
			if text, isRead := d.Value(mentionKey{}).(string); isRead {
				t.seenFiles[e.String("path")] = true
				t.attach(note{"file", engineOrigin(), text})
			}
			t.attach(pluginNotes("prompt.mention", answer)...)
		}
	}
}

// mentionInput reads PATH, PATH#L10 or PATH#L10-20.
func (t *task) mentionInput(mention string) *data.Object {
	name, lines, _ := strings.Cut(mention, "#")
	e := data.Of("mention", mention, "path", t.builtinCall(data.Of("file_path", name)).Path())
	var first, last int
	if found, _ := fmt.Sscanf(lines, "L%d-%d", &first, &last); found > 0 && first > 0 {
		e.Set("offset", first).Set("limit", max(1, last-first+1))
	}
	return e
}

func (t *task) isUnreadable(path string) bool {
	return t.policy.Decide(permission.Call{Tool: "Read", Input: data.Of("file_path", path)}, permission.Verdict{}).Decision == permission.Deny
}

// readMention is the bottom of prompt.mention.
func (t *task) readMention(e *data.Object) (any, error) {
	if t.isUnreadable(e.String("path")) {
		return data.Of("deny", "a deny rule covers "+e.String("path")), nil
	}
	read, call := findTool(t.tools, "Read"), t.builtinCall(e.Pick("offset", "limit").With("file_path", e.Get("path")))
	call.Cell = t.checkoutCell()
	result, err := block(t, func(ctx context.Context) (*data.Object, error) { return read.Run(ctx, call) })
	if _, isRefusal := errors.AsType[*sandbox.Refusal](err); isRefusal {
		return nil, err
	} else if err != nil {
		return data.Of("type", data.Null), nil
	}
	t.cause.Dispatch().SetValue(mentionKey{}, "Contents of "+e.String("path")+":\n"+read.Text(result))
	return data.Of("type", "file"), nil
}
