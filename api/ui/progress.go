package ui

import (
	"fmt"
	"math"

	"modrun/chain/data"
)

// fraction is how far a Progress has come, unless it is running with no known end.
func fraction(props *data.Object) (done float64, isKnown bool) {
	end := props.Get("max")
	if end == nil {
		end = 1.0
	}
	if !isFinite(props.Get("value")) || !isFinite(end) || end.(float64) <= 0 {
		return 0, false
	}
	return min(max(props.Number("value")/end.(float64), 0), 1), true
}

// percent reads 0 or 100 only at the very ends.
func percent(done float64) string {
	share := int(math.Round(done * 100))
	if done > 0 && done < 1 {
		share = min(max(share, 1), 99)
	}
	return fmt.Sprint(share, "%")
}

func figure(props *data.Object) string {
	if text, ok := props.Get("valueText").(string); ok {
		return text
	}
	if done, isKnown := fraction(props); isKnown {
		return percent(done)
	}
	return "Running…"
}

func finishProgress(element *data.Object, surface string) *data.Object {
	props := element.Object("props")
	done, isKnown := fraction(props)
	line := node("Text", nil, props.Get("label"), " ", node("Text", data.Of("dimColor", true), figure(props)))
	switch {
	case surface == Mobile && isKnown:
		return element.With("props", props.Without("max").With("value", done))
	case surface == Mobile:
		return element.With("props", props.Without("max", "value"))
	case !isKnown && surface == Terminal:
		return element
	case !isKnown:
		return line
	}
	height, track, fill := 0.3, "promptBorder", props.Get("color")
	if surface == Terminal {
		height, track = 1, "userMessageBackground"
	}
	if fill == nil {
		fill = "suggestion"
	}
	bar := data.Of("type", "Box", "props", data.Of("width", percent(done), "height", height, "backgroundColor", fill))
	return node("Box", data.Of("flexDirection", "column", "width", "100%"),
		line, node("Box", data.Of("width", "100%", "height", height, "backgroundColor", track), bar))
}
