format: jb-book
root: index
parts:
  - caption: The framework
    chapters:
      - file: framework/framework
      - file: framework/notation
      - file: framework/small-cases
  - caption: The upper bound
    chapters:
      - file: upper/compressed-sensing
      - file: upper/random-matrices
      - file: upper/upper-bound
  - caption: The lower bound
    chapters:
      - file: lower/rank-lemma
      - file: lower/paper-route
      - file: lower/turan
      - file: lower/run-the-proof
      - file: lower/short-route
  - caption: Geometry
    chapters:
      - file: geometry/strange-angles
      - file: geometry/short-vectors
  - caption: Thresholds
    chapters:
      - file: thresholds/thresholds
  - caption: Beyond the paper
    chapters:
      - file: beyond/reduction
      - file: beyond/bounds
      - file: beyond/your-matrices
      - file: beyond/toy-model
  - caption: The atlas
    chapters:
      - file: atlas/map
      - file: atlas/records
      - file: atlas/lower-bounds
      - file: atlas/sign-matrices
  - caption: Concepts
    chapters:
      - file: concepts/directions
      - file: concepts/causal-inner-product
      - file: concepts/gauge
      - file: concepts/real-models
  - caption: Errata
    chapters:
      - file: errata/errata
      - file: errata/equations
  - caption: How to audit
    chapters:
      - file: audit/how-to-audit
      - file: audit/downloads
      - file: audit/status
      - file: audit/foundations
      - file: audit/trust
      - file: audit/coq
      - file: audit/try-it
      - file: audit/your-own-lemma
      - file: audit/claims
        sections:
          - file: audit/claims/defined-words
  - caption: Reference
    chapters:
      - file: reference/commands
      - file: reference/verify
      - file: reference/explain
      - file: reference/probes
      - file: reference/matrix-files
      - file: reference/bounds
      - file: reference/turan
      - file: reference/atlas
      - file: reference/concepts
      - file: reference/prove
      - file: reference/vary
      - file: reference/writing-proofs
      - file: reference/certificates
      - file: reference/graph-certificates
      - file: reference/coq
      - file: reference/figures
