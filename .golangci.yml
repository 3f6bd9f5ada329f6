version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - misspell
    - nolintlint
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    staticcheck:
      # ST1005: many error texts are Claude Code's protocol, capitals and full stops included.
      checks: [all, -ST1003, -ST1005, -ST1020, -ST1021, -ST1022, -QF1001, -QF1008]
    # Imports point one way: internal -> host -> runtime -> api -> chain.
    depguard:
      rules:
        goja:
          files: ["!${base-path}/runtime/**"]
          deny:
            - { pkg: github.com/dop251/goja, desc: only runtime/ knows the JavaScript engine }
        chain:
          files: ["${base-path}/chain/**"]
          deny: [{ pkg: modrun/api }, { pkg: modrun/runtime }, { pkg: modrun/host }, { pkg: modrun/internal }]
        api:
          files: ["${base-path}/api/**"]
          deny: [{ pkg: modrun/runtime }, { pkg: modrun/host }, { pkg: modrun/internal }]
        runtime:
          files: ["${base-path}/runtime/**"]
          deny: [{ pkg: modrun/host }, { pkg: modrun/internal }]
        host:
          files: ["${base-path}/host/**"]
          deny: [{ pkg: modrun/internal }]
  exclusions:
    presets: [std-error-handling]
    paths: [node_modules]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [modrun]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
