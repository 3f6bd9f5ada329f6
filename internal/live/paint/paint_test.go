package paint

import (
	"image"
	"strings"
	"testing"
	"unicode"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"

	"modrun/chain/data"
)

// el makes an element, whose props are the inside of a JSON object.
func el(kind, props string, children ...any) *data.Object {
	parsed, err := data.Parse([]byte("{" + props + "}"))
	if err != nil {
		panic(err)
	}
	return data.Of("type", kind, "props", parsed, "children", children)
}

func box(props string, children ...any) *data.Object { return el("Box", props, children...) }

const column = `"flexDirection":"column"`

func TestFrames(t *testing.T) {
	for _, c := range []struct {
		name    string
		columns int
		tree    *data.Object
		want    string // rows apart by ¶
	}{
		{"gap", 10, box(`"gap":"md"`, "a", "b"), "a  b"},
		{"column gap", 10, box(column+`,"gap":1`, "a", "b"), "a¶¶b"},
		{"reverse", 5, box(`"flexDirection":"row-reverse"`, "a", "b"), "   ba"},
		{"grow", 9, box(``, box(`"flexGrow":1`, "a"), box(`"flexGrow":2`, "b"), "c"), "a  b    c"},
		{"shrink", 8, box(``, box(`"flexShrink":0`, "keep "), "one two"), "keep one¶     two"},
		{"shrink stops at the minimum", 8, box(``, box(`"width":8,"minWidth":6`, "a"), box(`"width":8`, "b")),
			"a     b"},
		{"wrap", 5, box(`"flexWrap":"wrap","columnGap":1`, "aa", "bb", "cc"), "aa bb¶cc"},
		{"wrap-reverse", 3, box(`"flexWrap":"wrap-reverse"`, "aa", "bb"), "bb¶aa"},
		{"column wrap", 9, box(column+`,"flexWrap":"wrap","height":2`, "a", "bb", "c"), "a c¶bb"},
		{"space-between", 7, box(`"justifyContent":"space-between"`, "a", "b", "c"), "a  b  c"},
		{"space-evenly", 8, box(`"justifyContent":"space-evenly"`, "a", "b"), "  a  b"},
		{"centered", 5, box(`"justifyContent":"center","alignItems":"center","height":3`, "a"), "¶  a¶"},
		{"alignSelf", 4, box(column, box(`"alignSelf":"flex-end"`, "a")), "   a"},
		{"percent", 10, box(``, box(`"width":"50%"`, "a"), "b"), "a    b"},
		{"margin and padding", 9, box(`"margin":1,"marginBottom":0,"paddingX":2,"borderStyle":"round"`, "a"),
			"¶ ╭─────╮¶ │  a  │¶ ╰─────╯"},
		{"stretch", 9, box(``, box(`"borderStyle":"classic"`, "a"), "1\n2\n3\n4"), "+-+1¶|a|2¶| |3¶+-+4"},
		{"overflow", 9, box(column+`,"height":1,"overflow":"hidden","marginBottom":1`, "a", "b"), "a¶"},
		{"overflowX", 4, box(column+`,"overflowX":"scroll"`, el("Text", ``, "abcdef")), "abc…"},
		{"display", 9, box(``, box(`"display":"none"`, "a"), "b"), "b"},
		{"absolute", 6, box(``, "abcdef", box(`"position":"absolute","right":1`, "X")), "abcdXf"},
		{"words", 7, el("Text", ``, "one two ", el("Text", `"bold":true`, "three"), " abcdefghij"),
			"one two¶three¶abcdefg¶hij"},
		{"cut start", 4, el("Text", `"wrap":"truncate-start"`, "abcdef"), "…def"},
		{"cut middle", 5, el("Text", `"wrap":"middle"`, "abcdefg"), "ab…fg"},
		{"maxLines", 4, el("Text", `"maxLines":2`, "aa bb cc"), "aa¶bb…"},
		{"wide", 7, box(`"borderStyle":"single"`, "日本語👩‍👩‍👧é"), "┌─────┐¶│日本 │¶│語👩‍👩‍👧é│¶└─────┘"},
		{"half a wide cell", 6, box(``, "日本語", box(`"position":"absolute","left":1`, "字")), " 字 語"},
		{"tabs and controls", 20, el("Text", ``, "a\tb\r\x1b[2J\u202ec"), "a   b�[2Jc"},
		{"buttons", 30, box(`"gap":1`, el("Button", `"label":"Go"`),
			el("Button", `"label":"Yes","plain":true,"hotkey":"1"`)),
			"[ Go ] 1: Yes"},
		{"card", 9, el("Button", `"label":"x"`, box(column, "a", "b")), " a¶ b"},
		{"input", 20, el("Input", `"label":"Name","placeholder":"who?","rows":2`), "Name who?¶"},
		{"select", 20, el("Select", `"value":"b","options":[{"value":"a"},{"value":"b","label":"Bee"}]`), "‹ Bee ›"},
		{"link", 20, el("Link", `"href":"https://a.test"`), "https://a.test"},
		{"progress", 20, el("Progress", `"label":"Build"`), "✻ Build Running…"},
		{"raster", 1, el("Raster", `"columns":2,"rows":1,"cells":"QQAAAAAAAAAAAAABQgAAAAAAAAAAAAAB"`), "A"},
		{"client", 9, el("Client", `"width":3,"height":1`, el("Text", ``, "abc def")), "abc"},
		{"code", 7, el("Code", `"source":"a\nbcdefg\n","startLine":9`), " 9 a¶10 bcde¶   fg"},
		{"diff", 20,
			el("Code", `"format":"diff","source":"--- a\n+++ b\n@@ -9,2 +9,2 @@\n a\n--- b\n+c\n@@ -20,0 +21 @@\n+d"`),
			" 9   a¶10 - -- b¶10 + c¶ ⋮¶21 + d"},
		{"markdown", 12, el("Markdown", `"text":"# Hi\n\n- *one* two three\n  1. &lt;x\n\n> q\n\n---"`),
			"Hi¶¶• one two¶  three¶  1. <x¶¶▎ q¶¶────────────"},
		{"html", 12, el("Markdown", `"text":"<!-- a\n-->"`), "<!-- a¶-->"},
		{"stray backticks", 12, el("Markdown", `"text":"a|b\n-|-\n\u0060c|d\ne|f\u0060"`), "a │ b¶──┼──¶c │ d¶e │ f"},
		{"table", 20, el("Markdown", `"text":"| a | b |\n|---|--:|\n| **long** | c |"`), "a    │ b¶─────┼──¶long │ c"},
	} {
		if got := strings.ReplaceAll(Text(c.tree, c.columns), "\n", "¶"); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestScrolling(t *testing.T) {
	for _, c := range []struct {
		tree *data.Object
		want string
	}{
		{box(column, "top", box(column+`,"overflowY":"scroll"`, "1\n2\n3\n4"), "end"), "top\n3\n4\nend"},
		{box(column, "top", "1\n2\n3\n4", "end"), "2\n3\n4\nend"},
	} {
		frame := Paint(c.tree, View{Columns: 9, Rows: 4, Scroll: 99})
		if frame.String() != c.want || frame.MaxScroll != 2 {
			t.Errorf("got %q with MaxScroll %d, want %q with 2", frame, frame.MaxScroll, c.want)
		}
	}
}

func TestMarkdownWithAHugeLineIsDrawnAsWritten(t *testing.T) {
	got := Text(el("Markdown", `"text":"`+strings.Repeat("- ", 50_000)+`"`), 9)
	if !strings.HasPrefix(got, "- - - - -\n") {
		t.Errorf("got %.40q", got)
	}
}

func TestControls(t *testing.T) {
	linked := el("Markdown", `"key":"m","text":"see [the *docs*](https://a.test)"`).
		With("press", data.Of("plugin", "p"))
	tree := box(column, el("Button", `"key":"go","label":"Go"`), linked, el("Input", `"key":"q"`))
	frame := Paint(tree, View{Columns: 20})
	for at, want := range map[image.Point]string{
		{5, 0}: "go", {6, 0}: "", {3, 1}: "", {4, 1}: "mhttps://a.test", {11, 1}: "mhttps://a.test", {19, 2}: "q",
	} {
		control, _ := frame.ControlAt(at)
		if got := control.Element.Object("props").String("key") + control.Href; got != want {
			t.Errorf("at %v: got %q, want %q", at, got, want)
		}
	}
	id := frame.Controls[2].ID
	typed := Paint(tree, View{Columns: 20, Focus: id, Drafts: map[string]Draft{id: {"a", "b"}}})
	if !strings.HasSuffix(typed.String(), "ab  ↵ submit") || !strings.Contains(typed.Styled(), "a\x1b[7mb") {
		t.Errorf("the draft and its cursor are missing from %q", typed.Styled())
	}
}

func TestHover(t *testing.T) {
	tree := box(`"key":"row"`, "a", box(`"display":"none"`, "!").With("hover", data.Of("display", "flex")))
	view := View{Columns: 5}
	view.Hovered = Paint(tree, view).HoverAt(image.Pt(0, 0))
	if got := Paint(tree, view).String(); got != "a!" {
		t.Errorf("got %q", got)
	}
}

func TestColors(t *testing.T) {
	for name, want := range map[string]string{
		"red": "31", "redBright": "91", "#f80": "38;2;255;136;0", "#010203": "38;2;1;2;3", "rgb(1, 2, 3)": "38;2;1;2;3",
		"ansi256(99)": "38;5;99", "claude": "38;5;173",
	} {
		got := Paint(el("Text", `"color":"`+name+`"`, "a"), View{Columns: 1}).Styled()
		if !strings.HasPrefix(got, "\x1b["+want+"ma") {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestLinkCannotEndItsEscape(t *testing.T) {
	got := Paint(el("Link", `"label":"a","href":"x\u0007\u001b[2J\u009c"`), View{Columns: 1}).Styled()
	if !strings.Contains(got, ";x%07%1B[2J%C2%9C\a") {
		t.Errorf("got %q", got)
	}
}

func anyTree(t *rapid.T, depth int) *data.Object {
	words := rapid.StringOf(rapid.SampledFrom([]rune("ab |-*>#&;\n\t\r\x1b\x9b\u202e\u0301日👩"))).Draw(t, "words")
	leaf := rapid.SampledFrom([]string{"Text", "Button", "Input", "Code", "Markdown", "Link", "Box", "Box", "Box"}).
		Draw(t, "type")
	if leaf != "Box" || depth == 0 {
		wrap := rapid.SampledFrom([]string{"wrap", "middle", "end", "truncate-start"}).Draw(t, "wrap")
		props := data.Of("label", words, "source", words, "text", words, "href", words, "wrap", wrap, "maxLines", 2)
		return data.Of("type", leaf, "props", props, "children", []any{words})
	}
	props := rapid.SliceOfNDistinct(rapid.SampledFrom([]string{
		column, `"flexWrap":"wrap"`, `"margin":-2`, `"padding":3`, `"gap":2`, `"width":"150%"`,
		`"height":1`, `"minWidth":9`, `"flexGrow":1`,
		`"flexShrink":0`, `"position":"absolute"`, `"left":-3`, `"right":40`,
		`"borderStyle":"round"`, `"overflow":"hidden"`,
		`"overflowY":"scroll"`, `"justifyContent":"space-around"`, `"alignItems":"center"`, `"backgroundColor":"red"`,
	}), 0, 5, rapid.ID).Draw(t, "props")
	var children []any
	for range rapid.IntRange(0, 3).Draw(t, "children") {
		children = append(children, anyTree(t, depth-1))
	}
	return box(strings.Join(props, ","), children...)
}

func TestAnyTreeStaysInItsFrame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		view := View{Columns: rapid.IntRange(0, 30).Draw(t, "columns"), Rows: rapid.IntRange(1, 12).Draw(t, "rows")}
		frame := Paint(anyTree(t, 4), view)
		if frame.Rows() > view.Rows {
			t.Fatalf("%d rows", frame.Rows())
		}
		for row := range strings.SplitSeq(frame.String(), "\n") {
			if ansi.StringWidth(row) > view.Columns || strings.ContainsFunc(row, unicode.IsControl) {
				t.Fatalf("row %q", row)
			}
		}
	})
}

func BenchmarkPaint(b *testing.B) {
	tree := box(column+`,"borderStyle":"round"`,
		el("Markdown", `"text":"`+strings.Repeat(`Some *words* to wrap. `, 200)+`"`))
	for b.Loop() {
		Paint(tree, View{Columns: 120, Rows: 40}).Styled()
	}
}
