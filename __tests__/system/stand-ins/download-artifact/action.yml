name: Stand-in for download-artifact
description: Keeps artifacts as folders of $ARTIFACTS.
inputs:
  name: { description: The artifact }
  path: { description: A folder }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        NAME: ${{ inputs.name }}
        FOLDER: ${{ inputs.path }}
      run: cp -r "$ARTIFACTS/$NAME" "$FOLDER"
