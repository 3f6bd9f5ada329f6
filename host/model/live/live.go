// Package live asks a Messages endpoint, through Anthropic's SDK.
//
// It is a package apart because the SDK takes a minute to compile: a Go program
// that hosts mods against a script need not import it.
package live

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/anthropics/anthropic-sdk-go"
	"github.com/anthropics/anthropic-sdk-go/option"

	"modrun/chain/data"
	"modrun/host/model"
)

const defaultMaxTokens = 32_000

// Endpoint is a live model.
type Endpoint struct{ messages anthropic.MessageService }

// New returns the endpoint at baseURL, or Anthropic's own for "". It uses only
// the key given: the SDK's search for saved credentials is left out.
func New(baseURL, apiKey string) *Endpoint {
	options := []option.RequestOption{option.WithEnvironmentProduction(), option.WithAPIKey(apiKey)}
	if baseURL != "" {
		options = append(options, option.WithBaseURL(baseURL))
	}
	return &Endpoint{anthropic.NewMessageService(options...)}
}

// IsLive is true.
func (*Endpoint) IsLive() bool { return true }

// Send streams the response, as a long one must be, and returns it whole.
func (e *Endpoint) Send(ctx context.Context, request model.Request) (*model.Reply, error) {
	// Hooks may hand down blocks that the SDK has no type for, so these go as they are.
	options := []option.RequestOption{option.WithJSONSet("messages", request.Messages)}
	if system := request.SystemBlocks(); len(system) > 0 {
		options = append(options, option.WithJSONSet("system", system))
	}
	if len(request.Tools) > 0 {
		options = append(options, option.WithJSONSet("tools", request.Tools))
	}
	if request.Schema != nil {
		options = append(options, option.WithJSONSet("output_config.format", data.Of("type", "json_schema", "schema", request.Schema)))
	}
	params := anthropic.MessageNewParams{Model: request.Model, MaxTokens: int64(cmp.Or(request.MaxTokens, defaultMaxTokens))}
	stream := e.messages.NewStreaming(ctx, params, options...)
	defer stream.Close()
	var message anthropic.Message
	for stream.Next() {
		if err := message.Accumulate(stream.Current()); err != nil {
			return nil, &model.APIError{Message: err.Error()}
		}
	}
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case stream.Err() != nil:
		return nil, apiError(stream.Err())
	case message.StopReason == "":
		return nil, &model.APIError{Message: "the response ended before its message did"}
	}
	return replyOf(&message)
}

func replyOf(message *anthropic.Message) (*model.Reply, error) {
	content, err := data.From(message.ToParam().Content)
	if err != nil {
		return nil, &model.APIError{Message: err.Error()}
	}
	blocks, _ := content.([]any)
	usage := message.Usage
	return &model.Reply{ID: message.ID, Model: message.Model, Content: blocks, StopReason: string(message.StopReason), Usage: model.Usage{
		Input: int(usage.InputTokens), Output: int(usage.OutputTokens),
		CacheRead: int(usage.CacheReadInputTokens), CacheCreation: int(usage.CacheCreationInputTokens),
	}}, nil
}

func apiError(err error) error {
	refused, ok := errors.AsType[*anthropic.Error](err)
	if !ok {
		return &model.APIError{Message: err.Error()}
	}
	var body struct{ Error struct{ Message string } }
	_ = json.Unmarshal([]byte(refused.RawJSON()), &body) // a proxy's error need not be JSON
	return &model.APIError{Status: refused.StatusCode, Message: cmp.Or(body.Error.Message, refused.RawJSON())}
}
