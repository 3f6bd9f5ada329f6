// Package model is what a session asks for replies: a script by default, or a
// live endpoint (package live). Messages and blocks have the Messages API's shape.
package model

import (
	"context"
	"fmt"
	"io"
	"sync"

	"modrun/api"
	"modrun/chain/data"
)

// Model answers requests. It must be safe for concurrent use.
type Model interface {
	Send(ctx context.Context, request Request) (*Reply, error)
	// IsLive reports whether a request leaves the process, which a plugin needs a grant for.
	IsLive() bool
}

// Request is one request.
type Request struct {
	Model     string
	System    []string
	Messages  []any // each {role, content}
	Tools     []Tool
	MaxTokens int
	Schema    *data.Object // what the reply's text is held to, if anything
}

// Tool is a tool as the model is offered it.
type Tool struct {
	Name        string       `json:"name"`
	Description string       `json:"description"`
	Schema      *data.Object `json:"input_schema"`
}

// Reply is a whole response.
type Reply struct {
	ID, Model  string
	Content    []any
	StopReason string
	Usage      Usage
}

// Usage counts tokens.
type Usage struct{ Input, Output, CacheRead, CacheCreation int }

// Plus is the sum of two counts.
func (u Usage) Plus(v Usage) Usage {
	return Usage{u.Input + v.Input, u.Output + v.Output, u.CacheRead + v.CacheRead, u.CacheCreation + v.CacheCreation}
}

// Context is how much of the context window the request filled.
func (u Usage) Context() int { return u.Input + u.CacheRead + u.CacheCreation }

// Data spells the counts as the API does.
func (u Usage) Data() *data.Object {
	return data.Of("input_tokens", u.Input, "output_tokens", u.Output,
		"cache_read_input_tokens", u.CacheRead, "cache_creation_input_tokens", u.CacheCreation)
}

// APIError is a request that the endpoint refused or never answered.
type APIError struct {
	Status  int // 0 if no response arrived
	Message string
}

func (e *APIError) Error() string {
	if e.Status == 0 {
		return "API Error: " + e.Message
	}
	return fmt.Sprintf("API Error: %d %s", e.Status, e.Message)
}

// Kind is the word that a StopFailure hook reads.
func (e *APIError) Kind() string {
	switch {
	case e.Status == 401 || e.Status == 403:
		return "authentication_failed"
	case e.Status == 404:
		return "model_not_found"
	case e.Status == 429:
		return "rate_limit"
	case e.Status == 529:
		return "overloaded"
	case e.Status >= 500:
		return "server_error"
	case e.Status >= 400:
		return "invalid_request"
	}
	return "unknown"
}

// Default is the model that a session names when nothing else is chosen.
const Default = "claude-opus-5-6"

var aliases = map[string]string{"opus": Default, "sonnet": "claude-sonnet-5-6", "haiku": "claude-haiku-5-5"}

// Resolve turns an alias into an id, and "" or "inherit" into the id given as inherited.
func Resolve(name, inherited string) string {
	if name == "" || name == "inherit" {
		return inherited
	}
	if id, isAlias := aliases[name]; isAlias {
		return id
	}
	return name
}

// TextBlock is a block of text.
func TextBlock(text string) *data.Object { return data.Of("type", "text", "text", text) }

// UserMessage is a message of one text.
func UserMessage(text string) *data.Object {
	return data.Of("role", "user", "content", []any{TextBlock(text)})
}

// TextOf is the text in content, which is a string or a list of blocks.
func TextOf(content any) string { return api.TextOf(content, "\n") }

// SystemBlocks is the request's system prompt as the API takes it.
func (r Request) SystemBlocks() []any {
	blocks := []any{}
	for _, text := range r.System {
		if text != "" {
			blocks = append(blocks, TextBlock(text))
		}
	}
	return blocks
}

// Logged writes each request to log as a line of JSON, before it is sent.
func Logged(model Model, log io.Writer) Model { return &logged{Model: model, log: log} }

type logged struct {
	Model
	lock sync.Mutex
	log  io.Writer
}

func (l *logged) Send(ctx context.Context, request Request) (*Reply, error) {
	names := make([]string, len(request.Tools))
	for i, tool := range request.Tools {
		names[i] = tool.Name
	}
	line, err := data.JSON(data.Of("model", request.Model, "tools", names, "system", request.SystemBlocks(), "messages", request.Messages))
	if err == nil {
		l.lock.Lock()
		_, err = l.log.Write(append(line, '\n'))
		l.lock.Unlock()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot log the request: %w", err)
	}
	return l.Model.Send(ctx, request)
}
