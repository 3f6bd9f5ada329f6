name: modrun
description: Validate and test Claude Code mods, with failures as annotations

inputs:
  path:
    description: A mod's folder, or a folder that holds several
    default: .
  args:
    description: More flags for `modrun test`, separated by spaces
    default: ''
  validate:
    description: Whether to run `modrun validate` first
    default: 'true'

runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - name: Build modrun
      shell: bash
      working-directory: ${{ github.action_path }}
      run: |
        CGO_ENABLED=0 go build -trimpath -buildvcs=false -o "$RUNNER_TEMP/modrun/" ./cmd/modrun
        echo "$RUNNER_TEMP/modrun" >>"$GITHUB_PATH"
    - name: Validate
      if: inputs.validate == 'true'
      shell: bash
      env:
        MOD_PATH: ${{ inputs.path }}
      run: modrun validate -- "$MOD_PATH"
    - name: Test
      shell: bash
      env:
        MOD_PATH: ${{ inputs.path }}
        FLAGS: ${{ inputs.args }}
      run: |
        read -ra flags <<<"$FLAGS"
        modrun test --reporter github "${flags[@]}" -- "$MOD_PATH"
