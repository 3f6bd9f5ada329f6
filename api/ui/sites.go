// Package ui is the contract for drawing, as tables over plain data: the
// surfaces, the sites, the elements and their props.
//
// A tree passes four steps. Element.Build makes one element. Ledger.Adopt takes a
// hook's answer, trading its functions for handles. Check validates that answer
// for its site. Finish turns the chain's result into what a surface is sent. None
// changes the tree it is given, and nothing here lays out or paints.
package ui

import "slices"

// The surfaces.
const (
	Terminal = "terminal"
	Desktop  = "desktop"
	VSCode   = "vscode"
	Mobile   = "mobile"
)

// Surfaces lists the surfaces.
var Surfaces = []string{Terminal, Desktop, VSCode, Mobile}

// IsSurface reports whether v names a surface.
func IsSurface(v any) bool {
	name, _ := v.(string)
	return slices.Contains(Surfaces, name)
}

// Naming is what a hook's matcher must say of a site to hear it.
type Naming int

// The namings, loosest first.
const (
	Unnamed     Naming = iota
	ByAnyMatch         // a component key of any kind, or a hook on a glob
	ByOwnString        // the name itself, as a string
)

// Site is a place where the engine asks plugins to draw.
type Site struct {
	Name   string
	Naming Naming
	// IsPerPlugin marks a site asked once of each plugin, and List the site that then arranges the answers.
	IsPerPlugin bool
	List        string
	// Arranges is the prop that holds what a list site puts in order.
	Arranges string
	// DrawsProps marks a site whose engine node stands for props that a hook may rewrite.
	DrawsProps bool
	// HidesOthers marks a site that every mod shares, where leaving the engine node out hides them.
	HidesOthers bool

	takes      []string                                   // the only elements it draws; nil for all
	takesProp  func(element, prop string, value any) bool // of a Box or a Text; nil for all
	noHover    bool
	noBlur     bool
	engineOnly bool // it takes only what next answered

	fixed    []string // props that next refuses to change
	allFixed bool
	loose    []string // props of any type
	optional []string // props that may be left out
	nullable []string // props that must be a string or null
}

var onScreen = []string{"onScreen"}

// Sites lists the sites. Annotation and Mascot are undeclared, and Claude Code takes them all the same.
var Sites = []Site{
	{Name: "AskUserQuestion", DrawsProps: true, takesProp: takesAroundQuestion, noBlur: true, fixed: []string{"tool_use_id"}, optional: []string{"metadataSource", "tool_use_id"}},
	{Name: "Ask", Naming: ByOwnString, takes: []string{"Box", "Text", "Link", "Code", "Markdown"}, takesProp: takesAroundAsk, noHover: true, noBlur: true, allFixed: true},
	{Name: "UserMessage", DrawsProps: true, fixed: []string{"origin", "isExpanded", "task", "from", "onScreen"}},
	{Name: "AssistantMessage", DrawsProps: true, fixed: []string{"isSummary", "onScreen"}},
	{Name: "Annotation", Naming: ByAnyMatch},
	{Name: "CodeBlock", DrawsProps: true, fixed: []string{"isClosed"}},
	{Name: "ToolUse", DrawsProps: true, fixed: []string{"tool_use_id", "onScreen"}, loose: []string{"input", "output"}, optional: []string{"isExpanded"}},
	{Name: "ToolResult", DrawsProps: true, fixed: []string{"tool_use_id", "onScreen"}, loose: []string{"output"}, optional: []string{"isExpanded"}},
	{Name: "ToolGroup", DrawsProps: true, fixed: onScreen, optional: []string{"isCallsOnly"}},
	{Name: "ToolProgress", DrawsProps: true, fixed: []string{"tool_use_id", "kind"}},
	{Name: "CommandOutput", DrawsProps: true, fixed: []string{"command", "onScreen"}},
	{Name: "Spinner", DrawsProps: true, optional: []string{"suffix"}, nullable: []string{"message"}},
	{Name: "TurnDuration", DrawsProps: true, fixed: onScreen, optional: []string{"isExpanded", "waitingFor"}},
	{Name: "InfoNotice", DrawsProps: true, fixed: onScreen, nullable: []string{"command"}},
	{Name: "Welcome", DrawsProps: true, nullable: []string{"agent"}},
	{Name: "Mascot", Naming: ByAnyMatch},
	{Name: "SessionMode", DrawsProps: true, HidesOthers: true},
	{Name: "PromptHint", DrawsProps: true, HidesOthers: true, optional: []string{"tail"}},
	{Name: "StatusLine", DrawsProps: true, HidesOthers: true, takes: []string{"Box", "Text", "Link"}, fixed: []string{"isManaged", "isWorking", "maxRows", "columns"}, nullable: []string{"text"}},
	{Name: "Placeholder", Naming: ByAnyMatch, DrawsProps: true, engineOnly: true, fixed: []string{"sessionId", "file"}, nullable: []string{"text", "file"}},
	{Name: "AbovePrompt", IsPerPlugin: true, List: "AbovePromptList", optional: []string{"isFocused"}},
	{Name: "AbovePromptList", Naming: ByAnyMatch, Arranges: "rows", optional: []string{"isFocused"}},
	{Name: "BesidePrompt", IsPerPlugin: true, List: "BesidePromptList", takes: []string{"Box", "Text", "Client", "Image"}, noHover: true, noBlur: true},
	{Name: "BesidePromptList", Naming: ByAnyMatch, Arranges: "plugins", engineOnly: true},
	{Name: "AgentRow", DrawsProps: true, optional: []string{"body"}, fixed: []string{
		"id", "type", "name", "description", "status", "taskStatus", "parentId", "rowIds", "columns", "tokenCount", "tokenSamples", "lastRequest", "usage", "cost",
	}},
	{Name: "CommandRow", Naming: ByOwnString, takes: []string{"Box", "Text"}, takesProp: takesInRow, noHover: true, allFixed: true},
	{Name: "ContextMenu", IsPerPlugin: true, fixed: []string{"row", "link", "selection", "code"}},
	{Name: "Pane", fixed: []string{"placement"}, optional: []string{"isPromptCovered", "anchoredEdges"}},
	{Name: "Placed", fixed: []string{"id", "plugin", "onScreen"}},
	{Name: "Backdrop", takes: []string{"Box", "Text", "Svg", "Shader"}, noBlur: true, fixed: []string{"scene", "plugin", "glass", "overrideColorScheme"}},
	{Name: "Underlay", IsPerPlugin: true, List: "UnderlayList", takes: []string{"Box", "Text", "Raster", "Client"}, noHover: true, noBlur: true},
	{Name: "UnderlayList", Naming: ByAnyMatch, Arranges: "plugins", engineOnly: true},
}

// InClient is the rules for the tree that a Client's module draws.
var InClient = Site{Name: "Client", takes: []string{"Box", "Text", "Button", "Input", "Select", "Link", "Code", "Markdown"}}

// FindSite returns the site of a name, or nil.
func FindSite(name string) *Site {
	for i := range Sites {
		if Sites[i].Name == name {
			return &Sites[i]
		}
	}
	return nil
}

// SiteOf is FindSite, with the plainest rules for a component that is no site.
func SiteOf(name string) *Site {
	if site := FindSite(name); site != nil {
		return site
	}
	return &Site{Name: name}
}

// Takes lists the only elements that the site draws, or is nil if it draws all.
func (s *Site) Takes() []string { return s.takes }
