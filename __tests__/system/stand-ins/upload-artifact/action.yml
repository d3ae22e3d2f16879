name: Stand-in for upload-artifact
description: Keeps artifacts as folders of $ARTIFACTS.
inputs:
  name: { description: The artifact }
  path: { description: A folder }
  retention-days: { description: Ignored }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        NAME: ${{ inputs.name }}
        FOLDER: ${{ inputs.path }}
      run: cp -rL "$FOLDER" "$ARTIFACTS/$NAME"
