GOLANGCI_VERSION := v2.16.0
GOLANGCI := .tools/golangci-lint-$(GOLANGCI_VERSION)/golangci-lint

.PHONY: build test test-race test-windows lint format generate dist record differ bench soak

build:
	CGO_ENABLED=0 go build -trimpath -o modrun ./cmd/modrun

test: node_modules
	go test ./...

# The same under the race detector, which needs a C compiler. Of the end-to-end tests, only the concurrent ones run.
test-race:
	CGO_ENABLED=1 go test -race $$(go list ./... | grep -v internal/e2e)
	tools/data-races

# The Windows build, under Wine. Needs Debian's wine64 and binutils-mingw-w64-x86-64.
test-windows:
	tools/windows-tests

lint: $(GOLANGCI) node_modules
	$(GOLANGCI) run
	npx biome ci
	npx tsc
	npx tsc -p mods

format: $(GOLANGCI) node_modules
	$(GOLANGCI) fmt
	npx biome check --write

generate:
	go generate ./...

# Archives, npm packages and checksums for six platforms.
dist:
	rm -rf dist
	go run ./tools/dist

# Asks Claude Code and Codex again for every recorded answer: make record REF_VERSION=2.1.358 CODEX_VERSION=0.177.4
# Needs Linux, root, python3 and iproute2; see tools/reference.
record:
	tools/conform --record testdata/conformance
	tools/conform-validate --record testdata/conformance-validate
	tools/conform-validate --record --strict testdata/conformance-validate/exits
	tools/differ --seed 1 --count 300 --record testdata/generated/programs.json.gz
	tools/compare-types --record
	tools/conform-host --record testdata/conformance-host
	tools/conform-codex --record testdata/conformance-codex
	cd runtime/internal/globals/intl && go run ./record $(abspath tools/reference) test
	go test ./runtime/internal/globals -run Answers -record $(abspath tools/reference)

# Compares modrun with Claude Code on random programs and tool calls: make differ SEED=7 COUNT=200. Needs what record needs.
SEED ?= $(shell date +%s)
COUNT ?= 1000
differ: build
	tools/differ ./modrun --seed $(SEED) --count $(COUNT) --at-least 99.5 --keep .tools/differ
	tools/permissions/differ ./modrun --seed $(SEED) --count $(COUNT)

# Times modrun beside Claude Code. Needs what record needs.
bench: build node_modules
	tools/race ./modrun --runs 21 whole-mods one-test hundred-tests twenty-files one-call validate
	tools/race ./modrun --runs 5 deep-chain arithmetic text-work validate-types
	tools/race ./modrun --growth
	go test ./runtime/internal/globals -run '^$$' -bench LargeText -benchtime 3x
	go test ./internal/inspect/check -run '^$$' -bench AThousandCases -benchtime 5x

# 1,000 reloads under 100,000 dispatches, and the time from a save to its reload.
soak:
	go test ./internal/live/serve -run Soak -v -soak 1000 -bench SaveToReloaded

$(GOLANGCI):
	GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_VERSION)

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@
