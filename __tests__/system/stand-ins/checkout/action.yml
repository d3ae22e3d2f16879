name: Checkout stand-in
description: Clones $ORIGIN and, like actions/checkout, stores the job's token unless told not to.
inputs:
  ref: { description: A commit or a branch, default: '' }
  fetch-depth: { description: Ignored, default: '1' }
  persist-credentials: { description: Whether to store the token, default: 'true' }
runs:
  using: composite
  steps:
    - shell: bash
      env:
        REF: ${{ inputs.ref }}
        PERSIST: ${{ inputs.persist-credentials }}
        TOKEN: ${{ github.token }}
      run: |
        git clone --quiet "$ORIGIN" .
        git checkout --quiet "${REF:-main}"
        if [ "$PERSIST" = true ]; then git config http.https://github.com/.extraheader "AUTHORIZATION: $TOKEN"; fi
