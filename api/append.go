package api

import (
	"errors"
	"fmt"
	"slices"

	"modrun/chain"
	"modrun/chain/data"
)

func appendRow() row {
	texts := listOfShape("text blocks", needs(oneOf("text"), "type"), needs(aString, "text"))
	return row{name: "session.append", is: judged,
		args: takes(request("message", "agentId"), needs(anObject, "message"), allows(aText, "agentId"),
			within("message", only("type", "name", "content", "data"), needs(oneOf("user", "system"), "type"), needs(texts, "content"),
				when("data", needs(aText, "name"))),
			fill(note), fromCaller),
		down: rules{pinned("door", "origin", "uuid"), fixed("agentId"), needs(anObject, "message"), keepsFiling},
		up:   rules{relaysRow},
		or:   refuses("deny", aString, excludes("message"), deniesOnlyNotes, inPlaceOfNext("deny")),
	}
}

// note files a plugin's own row.
func note(c *Call, e *data.Object) (*data.Object, error) {
	message := e.Object("message")
	switch name := message.Get("name"); {
	case name != nil && !slices.Contains(c.Plugin.RowNames, data.Text(name)):
		return nil, fmt.Errorf("message.name must be written at the call, as '%s.something', and is %s", c.Plugin.Name, shown(name))
	case message.String("type") == "user":
		message = message.With("role", "user", "isMeta", true)
	case name == nil && len(message.List("content")) != 1:
		return nil, errors.New("a notice with no name must be one text block")
	default:
		message = withDefault(message, "name", "informational")
	}
	return e.With("message", message, "door", "note", "uuid", NewUUID()), nil
}

// keepsFiling lets a hook rewrite what a row says, but not how it is filed.
func keepsFiling(l *chain.Link, e *data.Object) (*data.Object, error) {
	keys, before := []string{"type", "name", "role", "isMeta"}, received(l).Object("message")
	message := filled(e.Object("message"), before, keys)
	if err := listOf("blocks", anObject).check("message.content", message.Get("content")); err != nil {
		return nil, err
	}
	if message != e.Object("message") {
		e = e.With("message", message)
	}
	return e, unchanged(before, message, keys)
}

func relaysRow(l *chain.Link, answer *data.Object) (*data.Object, error) {
	if below := fromBeneath(l); below == nil || unchanged(below, answer, []string{"message", "uuid"}) != nil {
		return nil, errors.New("it must be the row that next(e) stored; to change a row, pass next the changed message")
	}
	return answer, nil
}

func deniesOnlyNotes(l *chain.Link, answer *data.Object) (*data.Object, error) {
	if received(l).String("door") != "note" {
		return nil, errors.New("only a plugin's own row may be denied; rewrite the content of the engine's")
	}
	return answer, nil
}

// StoredRow is the answer of the bottom of session.append: the row as it arrived there,
// with the blocks that are no hook's to change put back.
func StoredRow(c *chain.Call) *data.Object {
	e, original := data.AsObject(c.Input), data.AsObject(c.Dispatch().Input).Object("message")
	message := e.Object("message")
	if !data.Equal(message.Get("content"), original.Get("content")) {
		message = message.With("content", mergeBlocks(original.List("content"), message.List("content"), message.String("type") == "assistant"))
	}
	return data.Of("message", message, "uuid", e.Get("uuid"))
}

// mergeBlocks takes from a rewrite its texts, its tool results' content and its choice of media.
func mergeBlocks(original, rewrite []any, isResponse bool) []any {
	places := map[string][]int{} // of the original blocks not yet taken
	for i, block := range original {
		key := blockKey(data.AsObject(block))
		places[key] = append(places[key], i)
	}
	merged, isTaken := []any{}, make([]bool, len(original))
	for _, entry := range rewrite {
		block := data.AsObject(entry)
		key := blockKey(block)
		switch {
		case key == "text" && isResponse:
			merged = append(merged, withDefault(block, "citations", data.Null))
		case key == "text":
			merged = append(merged, block)
		case len(places[key]) > 0:
			i := places[key][0]
			kept := data.AsObject(original[i])
			if kept.String("type") == "tool_result" {
				kept = copied(kept, block, []string{"content", "is_error"})
			}
			merged, places[key], isTaken[i] = append(merged, kept), places[key][1:], true
		}
	}
	for i, block := range original {
		if !isTaken[i] && !slices.Contains([]string{"text", "image", "document"}, data.AsObject(block).String("type")) {
			merged = slices.Insert(merged, min(i, len(merged)), block)
		}
	}
	return merged
}

// blockKey is what a block is known by across a rewrite.
func blockKey(block *data.Object) string {
	switch blockType := block.String("type"); blockType {
	case "text":
		return blockType
	case "tool_use", "tool_result":
		return blockType + " " + block.String("id") + block.String("tool_use_id")
	}
	text, _ := data.JSON(block) // one that JSON cannot hold matches no block of the engine's
	return string(text)
}
