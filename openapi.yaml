openapi: 3.1.0
info:
  description: 'Bayesian reasoning from vague words. For research and prototypes: it is not a medical
    device.


    A body is read as JSON whatever its content type, and unknown fields are refused. Names and phrases
    match whatever their case and spacing, and never fuzzily.'
  title: Likelier
  version: 0.1.0
paths:
  /v1/diagnose:
    post:
      operationId: diagnose
      tags:
      - Diagnosis
      summary: Diagnose one case
      description: The probability of each cause under each model, step by step, and the value of each
        question that is still open.
      security:
      - {}
      - bearer: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DiagnoseRequest'
            example:
              causes:
              - name: Altexon
                effects:
                  fever: almost always
                  dizziness: frequently
                  headache: occasionally
                  vomiting: infrequently
              - name: Zyroxan
                effects:
                  fever: infrequently
                  dizziness: occasionally
                  headache: frequently
                  vomiting: almost always
              evidence:
              - fever
              - effect: headache
                present: false
              models:
              - standard
              - name: temporal
                delta: 1
              - beta
              - name: structure_induction
                sample_size: 20
          multipart/form-data:
            schema:
              type: object
              properties:
                request:
                  $ref: '#/components/schemas/DiagnoseRequest'
                table:
                  type: string
                  format: binary
                  description: A CSV file.
              additionalProperties: false
            encoding:
              request:
                contentType: application/json
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Diagnosis'
              example:
                results:
                - model: standard
                  parameters: {}
                  ranking:
                  - Altexon
                  - Zyroxan
                  posterior:
                    Altexon: 0.909
                    Zyroxan: 0.091
                  steps:
                  - effect: fever
                    present: true
                    posterior:
                      Altexon: 0.826
                      Zyroxan: 0.174
                    evidence_probability: 0.533
                  - effect: headache
                    present: false
                    posterior:
                      Altexon: 0.909
                      Zyroxan: 0.091
                    evidence_probability: 0.646
                - model: temporal
                  parameters:
                    delta: 1
                    weighting: exponential
                  ranking:
                  - Altexon
                  - Zyroxan
                  posterior:
                    Altexon: 0.788
                    Zyroxan: 0.212
                  weights:
                  - 0.368
                  - 1.0
                  steps:
                  - effect: fever
                    present: true
                    posterior:
                      Altexon: 0.826
                      Zyroxan: 0.174
                  - effect: headache
                    present: false
                    posterior:
                      Altexon: 0.788
                      Zyroxan: 0.212
                - model: beta
                  parameters:
                    method: exact
                    intervals: true
                    level: 0.95
                    density: false
                    delta: 0
                    vague_priors: false
                  ranking:
                  - Altexon
                  - Zyroxan
                  posterior:
                    Altexon: 0.908
                    Zyroxan: 0.092
                  sd:
                    Altexon: 0.053
                    Zyroxan: 0.053
                  interval:
                    Altexon:
                    - 0.781
                    - 0.982
                    Zyroxan:
                    - 0.018
                    - 0.219
                  steps:
                  - effect: fever
                    present: true
                    posterior:
                      Altexon: 0.828
                      Zyroxan: 0.172
                    sd:
                      Altexon: 0.052
                      Zyroxan: 0.052
                    interval:
                      Altexon:
                      - 0.718
                      - 0.92
                      Zyroxan:
                      - 0.08
                      - 0.282
                  - effect: headache
                    present: false
                    posterior:
                      Altexon: 0.908
                      Zyroxan: 0.092
                    sd:
                      Altexon: 0.053
                      Zyroxan: 0.053
                    interval:
                      Altexon:
                      - 0.781
                      - 0.982
                      Zyroxan:
                      - 0.018
                      - 0.219
                - model: structure_induction
                  parameters:
                    method: exact
                    sample_size: 20
                    link_prior: 0.5
                  ranking:
                  - Altexon
                  - Zyroxan
                  posterior:
                    Altexon: 0.862
                    Zyroxan: 0.138
                  sd:
                    Altexon: 0.067
                    Zyroxan: 0.067
                  links:
                    fever: 1.0
                    headache: 0.804
                  steps:
                  - effect: fever
                    present: true
                    posterior:
                      Altexon: 0.795
                      Zyroxan: 0.205
                    sd:
                      Altexon: 0.067
                      Zyroxan: 0.067
                  - effect: headache
                    present: false
                    posterior:
                      Altexon: 0.862
                      Zyroxan: 0.138
                    sd:
                      Altexon: 0.067
                      Zyroxan: 0.067
                value_of_information:
                - effect: vomiting
                  information_gain: 0.133
                  probability_gain: 0.0
                - effect: dizziness
                  information_gain: 0.034
                  probability_gain: 0.0
                priors:
                  Altexon: 0.5
                  Zyroxan: 0.5
                interpretations:
                - phrase: almost always
                  mean: 0.881
                  sd: 0.095
                  lexicon: bocklisch-2012
                - phrase: infrequently
                  mean: 0.185
                  sd: 0.064
                  lexicon: bocklisch-2012
                - phrase: frequently
                  mean: 0.661
                  sd: 0.154
                  lexicon: bocklisch-2012
                - phrase: occasionally
                  mean: 0.289
                  sd: 0.122
                  lexicon: bocklisch-2012
                warnings: []
                version: 0.1.0
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/diagnose/batch:
    post:
      operationId: diagnose_batch
      tags:
      - Diagnosis
      summary: Diagnose many cases
      description: 'One table, and many sequences of evidence. A case with bad evidence gets its own errors
        and does not sink the others. Send `Accept: text/csv` for one row for each case, model and cause.'
      security:
      - {}
      - bearer: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequest'
            example:
              causes:
              - name: Altexon
                effects:
                  fever: almost always
                  dizziness: frequently
                  headache: occasionally
                  vomiting: infrequently
              - name: Zyroxan
                effects:
                  fever: infrequently
                  dizziness: occasionally
                  headache: frequently
                  vomiting: almost always
              cases:
              - id: trial-1
                evidence:
                - fever
                - vomiting
                - headache
              - id: trial-2
                evidence:
                - dizziness
                priors:
                  Zyroxan: 2/3
          multipart/form-data:
            schema:
              type: object
              properties:
                request:
                  $ref: '#/components/schemas/BatchRequest'
                table:
                  type: string
                  format: binary
                  description: A CSV file.
              additionalProperties: false
            encoding:
              request:
                contentType: application/json
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchDiagnosis'
              example:
                cases:
                - id: trial-1
                  results:
                  - model: standard
                    parameters: {}
                    ranking:
                    - Zyroxan
                    - Altexon
                    posterior:
                      Altexon: 0.304
                      Zyroxan: 0.696
                - id: trial-2
                  results:
                  - model: standard
                    parameters: {}
                    ranking:
                    - Altexon
                    - Zyroxan
                    posterior:
                      Altexon: 0.533
                      Zyroxan: 0.467
                interpretations:
                - phrase: almost always
                  mean: 0.881
                  sd: 0.095
                  lexicon: bocklisch-2012
                - phrase: infrequently
                  mean: 0.185
                  sd: 0.064
                  lexicon: bocklisch-2012
                - phrase: frequently
                  mean: 0.661
                  sd: 0.154
                  lexicon: bocklisch-2012
                - phrase: occasionally
                  mean: 0.289
                  sd: 0.122
                  lexicon: bocklisch-2012
                warnings: []
                version: 0.1.0
            text/csv:
              schema:
                type: string
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/value-of-information:
    post:
      operationId: value_of_information
      tags:
      - Diagnosis
      summary: Weigh the next question
      description: Each open query's expected worth under the chosen measures, and what each of its outcomes
        would mean. With payoffs and costs, also the best action and whether to go on asking.
      security:
      - {}
      - bearer: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InformationRequest'
            example:
              causes:
              - name: virus
                prior: 0.3
                effects:
                  fever: 0.9
                  nausea: 1/3
              - name: no virus
                effects:
                  fever: 0.4
                  nausea: 0.1
              payoffs:
                treat:
                  virus: 10
                  no virus: -5
                wait:
                  virus: 0
                  no virus: 0
              costs:
                fever: 0.5
                nausea: 1
          multipart/form-data:
            schema:
              type: object
              properties:
                request:
                  $ref: '#/components/schemas/InformationRequest'
                table:
                  type: string
                  format: binary
                  description: A CSV file.
              additionalProperties: false
            encoding:
              request:
                contentType: application/json
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InformationValue'
              example:
                posterior:
                  virus: 0.3
                  no virus: 0.7
                decision:
                  best_action: wait
                  expected_utility: 0.0
                  value_of_perfect_information: 3.0
                  worth_asking: true
                  best_query: fever
                value_of_information:
                - effect: fever
                  information_gain: 0.172
                  probability_gain: 0.0
                  utility_gain: 1.3
                  cost: 0.5
                  net_value: 0.8
                  outcomes:
                  - present: true
                    probability: 0.55
                    posterior:
                      virus: 0.491
                      no virus: 0.509
                    information_gain: -0.118
                    probability_gain: -0.191
                    utility_gain: 2.364
                    best_action: treat
                  - present: false
                    probability: 0.45
                    posterior:
                      virus: 0.067
                      no virus: 0.933
                    information_gain: 0.528
                    probability_gain: 0.233
                    utility_gain: 0.0
                    best_action: wait
                - effect: nausea
                  information_gain: 0.054
                  probability_gain: 0.03
                  utility_gain: 0.65
                  cost: 1.0
                  net_value: -0.35
                  outcomes:
                  - present: true
                    probability: 0.17
                    posterior:
                      virus: 0.588
                      no virus: 0.412
                    information_gain: -0.096
                    probability_gain: -0.112
                    utility_gain: 3.824
                    best_action: treat
                  - present: false
                    probability: 0.83
                    posterior:
                      virus: 0.241
                      no virus: 0.759
                    information_gain: 0.085
                    probability_gain: 0.059
                    utility_gain: 0.0
                    best_action: wait
                interpretations: []
                warnings: []
                version: 0.1.0
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/structure-induction:
    post:
      operationId: structure_induction
      tags:
      - Causal models
      summary: Judge one link from a 2×2 table
      description: Whether the cause is linked to the effect at all, and what simple Bayes, power PC,
        Bayesian power PC and structure induction each make of the data.
      security:
      - {}
      - bearer: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/StructureInductionRequest'
            example:
              with_cause:
                count: 6
                of: 20
              without_cause:
                count: 2
                of: 20
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StructureInduction'
              example:
                link_probability: 0.512
                causal_support: 0.046
                base_rate: 0.5
                estimates:
                  simple_bayes:
                    diagnostic: 0.75
                    predictive: 0.3
                  power_pc:
                    diagnostic: 0.75
                    predictive: 0.3
                    strength: 0.222
                    responsibility: 0.556
                    attribution: 0.741
                  bayesian_power_pc:
                    diagnostic: 0.711
                    predictive: 0.327
                    strength: 0.221
                    responsibility: 0.48
                    attribution: 0.643
                  structure_induction:
                    diagnostic: 0.608
                    predictive: 0.272
                    strength: 0.113
                    responsibility: 0.246
                    attribution: 0.329
                parameters:
                  link_prior: 0.5
                  direction: generative
                  parameter_prior: uniform
                  base_rate: learnt
                  method: exact
                warnings: []
                version: 0.1.0
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/common-effect:
    post:
      operationId: common_effect
      tags:
      - Causal models
      summary: Diagnose causes that may occur together
      description: Causes and a background each produce an effect independently (noisy-OR). Gives each
        cause's posterior, how much knowing one cause explains the others away, and the next best questions.
      security:
      - {}
      - bearer: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CommonEffectRequest'
            example:
              causes:
              - name: virus
                prior: 0.5
                effects:
                  fever: 0.8
                  rash: sometimes
              - name: bacteria
                prior: 0.5
                effects:
                  fever: 0.6
              evidence:
              - fever
              known:
                bacteria: true
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CommonEffect'
              example:
                posterior:
                  virus: 0.605
                  bacteria: 1.0
                steps:
                - effect: fever
                  present: true
                  posterior:
                    virus: 0.605
                    bacteria: 1.0
                explaining_away:
                  virus: 0.136
                  bacteria: -0.345
                value_of_information:
                - effect: rash
                  information_gain: 0.168
                  probability_gain: 0.0
                interpretations:
                - phrase: sometimes
                  mean: 0.331
                  sd: 0.11
                  lexicon: bocklisch-2012
                warnings: []
                version: 0.1.0
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Refused'
        '503':
          $ref: '#/components/responses/Busy'
  /v1/lexicons:
    get:
      operationId: list_lexicons
      tags:
      - Reference
      summary: List the lexicons
      description: Every built-in lexicon, with each phrase's figures, spellings and source.
      security:
      - {}
      - bearer: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LexiconList'
        '401':
          $ref: '#/components/responses/Unauthorized'
  /v1/lexicons/{id}:
    get:
      operationId: get_lexicon
      tags:
      - Reference
      summary: Get one lexicon
      description: Each phrase's figures, Beta shapes, spellings and source.
      security:
      - {}
      - bearer: []
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          examples:
          - bocklisch-2012
          - capphrase-2026
          - efsa
          - eu-side-effects
          - everyday
          - hpo
          - ipcc
          - kent-1964
          - mosteller-youtz-1990
          - nato
          - uk-phia
          - us-icd-203
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LexiconDetails'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
  /v1/tables:
    get:
      operationId: list_tables
      tags:
      - Reference
      summary: List the mounted tables
      description: A request may name any of these as its `table`.
      security:
      - {}
      - bearer: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/TableList'
        '401':
          $ref: '#/components/responses/Unauthorized'
  /v1/limits:
    get:
      operationId: get_limits
      tags:
      - Reference
      summary: Get the limits
      description: A request past any of them is refused as `too_large`, with the field to lower.
      security:
      - {}
      - bearer: []
      responses:
        '200':
          description: The answer.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LimitList'
        '401':
          $ref: '#/components/responses/Unauthorized'
  /healthz:
    get:
      operationId: get_health
      tags:
      - Monitoring
      summary: Check health
      responses:
        '200':
          description: The service is up.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
  /metrics:
    get:
      operationId: get_metrics
      tags:
      - Monitoring
      summary: Get Prometheus metrics
      responses:
        '200':
          description: The service is up.
          content:
            text/plain:
              schema:
                type: string
        '401':
          $ref: '#/components/responses/Unauthorized'
      security:
      - {}
      - bearer: []
components:
  schemas:
    Remark:
      type: object
      description: An error or a warning.
      properties:
        pointer:
          type: string
          description: A JSON Pointer into the request; `/table` or `/data` for an uploaded file.
        code:
          type: string
          description: A stable name for the kind of remark.
        detail:
          type: string
          description: What happened, and how to mend it.
        row:
          type: integer
          description: 'In a file: the row, as a spreadsheet numbers it.'
        column:
          type: string
          description: 'In a file: the column''s heading.'
      required:
      - pointer
      - code
      - detail
      additionalProperties: false
    Problem:
      type: object
      description: An error, as RFC 9457 has it.
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
        errors:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
          description: At most 100.
        version:
          type: string
      required:
      - type
      - title
      - status
      - detail
      - errors
      - version
      additionalProperties: false
    Interpretation:
      type: object
      description: How a phrase was read.
      properties:
        phrase:
          type: string
        mean:
          type: number
          minimum: 0
          maximum: 1
        sd:
          type: number
        lexicon:
          type: string
          description: The lexicon that the figures come from, or `inline`.
      required:
      - phrase
      - mean
      - sd
      - lexicon
      additionalProperties: false
    Density:
      type: object
      description: 'A density to plot: its mean over each of a set of equal bins.'
      properties:
        probability:
          type: array
          items:
            type: number
            minimum: 0
            maximum: 1
          description: The middle of each bin.
        density:
          type: array
          items:
            type: number
      required:
      - probability
      - density
      additionalProperties: false
    ModelParameters:
      type: object
      description: The model's options as they were used.
      properties:
        delta:
          type: number
        weighting:
          type: string
        method:
          type: string
          enum:
          - exact
          - monte_carlo
        draws:
          type: integer
        seed:
          type: integer
        intervals:
          type: boolean
        level:
          type: number
        density:
          type: boolean
        vague_priors:
          type: boolean
        sample_size:
          anyOf:
          - type: number
          - type: object
            additionalProperties:
              type: number
        target:
          type: string
        link_prior:
          type: number
          minimum: 0
          maximum: 1
        variant:
          type: string
        weights:
          type: object
          additionalProperties:
            type: number
        alpha:
          type: number
          minimum: 0
          maximum: 1
        beta:
          type: number
          minimum: 0
          maximum: 1
      additionalProperties: false
    Step:
      type: object
      properties:
        posterior:
          type: object
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1
          description: The probability of each cause.
        sd:
          type: object
          additionalProperties:
            type: number
          description: Over readers (beta) or over parameters (structure_induction).
        interval:
          type: object
          additionalProperties:
            type: array
            items:
              type: number
              minimum: 0
              maximum: 1
            minItems: 2
            maxItems: 2
          description: Equal-tailed (beta), or least and greatest (bounds).
        standard_error:
          type: object
          additionalProperties:
            type: number
          description: Of a sampled posterior.
        density:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Density'
        effect:
          type: string
        present:
          type:
          - boolean
          - 'null'
        evidence_probability:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: How expected this observation was, given the earlier ones. Null if it is unknown.
      required:
      - posterior
      - effect
      - present
      additionalProperties: false
    ModelResult:
      type: object
      properties:
        posterior:
          type: object
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1
          description: The probability of each cause.
        sd:
          type: object
          additionalProperties:
            type: number
          description: Over readers (beta) or over parameters (structure_induction).
        interval:
          type: object
          additionalProperties:
            type: array
            items:
              type: number
              minimum: 0
              maximum: 1
            minItems: 2
            maxItems: 2
          description: Equal-tailed (beta), or least and greatest (bounds).
        standard_error:
          type: object
          additionalProperties:
            type: number
          description: Of a sampled posterior.
        density:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Density'
        model:
          type: string
        parameters:
          $ref: '#/components/schemas/ModelParameters'
        ranking:
          type: array
          items:
            type: string
          description: Most probable first; ties go in table order.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
          description: The belief after each piece of evidence.
        weights:
          type: array
          items:
            type: number
            minimum: 0
            maximum: 1
          description: The final temporal weight of each known observation.
        links:
          type: object
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1
          description: P(link | data) for each observed effect.
      required:
      - posterior
      - model
      - parameters
      - ranking
      additionalProperties: false
    Query:
      type: object
      properties:
        effect:
          type: string
        information_gain:
          type: number
          minimum: 0
          description: The expected fall in entropy, in bits.
        probability_gain:
          type: number
          minimum: 0
          description: The expected rise in the chance of naming the right cause.
      required:
      - effect
      - information_gain
      - probability_gain
      additionalProperties: false
    Diagnosis:
      type: object
      properties:
        interpretations:
          type: array
          items:
            $ref: '#/components/schemas/Interpretation'
        results:
          type: array
          items:
            $ref: '#/components/schemas/ModelResult'
        value_of_information:
          type: array
          items:
            $ref: '#/components/schemas/Query'
          description: Effects not yet asked, best first, by standard Bayes.
        priors:
          type: object
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
          description: Each explains a right answer that may surprise.
        version:
          type: string
          description: The service's version.
      required:
      - interpretations
      - results
      - priors
      - warnings
      - version
      additionalProperties: false
    Moments:
      type: object
      description: The Beta distribution with this mean and SD.
      properties:
        mean:
          type: number
          minimum: 0
          maximum: 1
        sd:
          type: number
          minimum: 0
          maximum: 1
      required:
      - mean
      - sd
      additionalProperties: false
    BetaShapes:
      type: object
      description: A Beta distribution.
      properties:
        alpha:
          type: number
          minimum: 1.0e-06
          maximum: 1.0e+100
        beta:
          type: number
          minimum: 1.0e-06
          maximum: 1.0e+100
      required:
      - alpha
      - beta
      additionalProperties: false
    Range:
      type: object
      description: A range, whose point is `best` or else the midpoint.
      properties:
        lower:
          type: number
          minimum: 0
          maximum: 1
        upper:
          type: number
          minimum: 0
          maximum: 1
        best:
          type: number
          minimum: 0
          maximum: 1
      required:
      - lower
      - upper
      additionalProperties: false
    Counts:
      type: object
      description: So many cases out of so many.
      properties:
        count:
          type: integer
          minimum: 0
          maximum: 1000000000
        of:
          type: integer
          minimum: 1
          maximum: 1000000000
      required:
      - count
      - of
      additionalProperties: false
    CitedPhrase:
      type: object
      description: A phrase under a lexicon of its own.
      properties:
        phrase:
          type: string
        lexicon:
          type: string
          description: The id of a built-in lexicon.
      required:
      - phrase
      additionalProperties: false
    Mixture:
      type: object
      description: Several phrases, by weight.
      properties:
        mixture:
          type: object
          additionalProperties:
            type: number
            minimum: 0
      required:
      - mixture
      additionalProperties: false
    ProbabilityValue:
      anyOf:
      - type: number
        minimum: 0
        maximum: 1
      - type: string
      - $ref: '#/components/schemas/Moments'
      - $ref: '#/components/schemas/BetaShapes'
      - $ref: '#/components/schemas/Range'
      - $ref: '#/components/schemas/Counts'
      - $ref: '#/components/schemas/CitedPhrase'
      - $ref: '#/components/schemas/Mixture'
      description: A number from 0 to 1; a string such as "66%", "1 in 1,000", "1-10%" or "frequently";
        or one of these objects.
    Cause:
      type: object
      properties:
        name:
          type: string
        effects:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/ProbabilityValue'
          description: The likelihood of each effect under this cause.
        prior:
          $ref: '#/components/schemas/ProbabilityValue'
          description: Causes without one share what is left equally.
      required:
      - name
      - effects
      additionalProperties: false
    InlineLexicon:
      type: object
      additionalProperties:
        $ref: '#/components/schemas/ProbabilityValue'
      description: Your own phrases and values.
    LexiconChoice:
      anyOf:
      - type: string
      - $ref: '#/components/schemas/InlineLexicon'
      - type: array
        items:
          anyOf:
          - type: string
          - $ref: '#/components/schemas/InlineLexicon'
        minItems: 1
        maxItems: 20
      description: A lexicon's id, an inline lexicon, or a list of these in which the first to hold a
        phrase wins.
    Observation:
      type: object
      properties:
        effect:
          type: string
        present:
          type:
          - boolean
          - 'null'
          description: 'Null means asked but unknown: no update, and not suggested again.'
      required:
      - effect
      - present
      additionalProperties: false
    EvidenceItem:
      anyOf:
      - type: string
      - $ref: '#/components/schemas/Observation'
    PlainModel:
      type: object
      description: Bayes's rule, its bounds over all ranges, or a linear model of two causes.
      properties:
        name:
          type: string
          enum:
          - standard
          - bounds
          - tally
          - likelihood_wadd
      required:
      - name
      additionalProperties: false
    TemporalModel:
      type: object
      description: Bayes's rule with the evidence weighted by its position.
      properties:
        name:
          type: string
          enum:
          - temporal
        delta:
          type: number
          minimum: -1000000.0
          maximum: 1000000.0
          description: Above 0, late evidence weighs more; below 0, early evidence does.
        weighting:
          type: string
          enum:
          - exponential
          - power
          default: exponential
      required:
      - name
      - delta
      additionalProperties: false
    BetaModel:
      type: object
      description: The distribution of the posterior over readers, who each take the words their own way.
      properties:
        method:
          type: string
          enum:
          - auto
          - exact
          - monte_carlo
          description: '`auto` integrates for two causes, and samples for more.'
          default: auto
        draws:
          type: integer
          minimum: 1
          maximum: 1000000000000
          description: Rounded up to a multiple of 32.
          default: 20000
        seed:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          default: 0
        name:
          type: string
          enum:
          - beta
        intervals:
          type: boolean
          default: true
        level:
          type: number
          minimum: 1.0e-06
          maximum: 0.999999
          description: Of the equal-tailed intervals.
          default: 0.95
        density:
          type: boolean
          default: false
        delta:
          type: number
          minimum: -1000000.0
          maximum: 1000000.0
          description: Above 0, late evidence weighs more; below 0, early evidence does.
          default: 0
        vague_priors:
          type: boolean
          description: Draw the priors too, and rescale them.
          default: false
      required:
      - name
      additionalProperties: false
    StructureInductionModel:
      type: object
      description: Two causes, with doubt about whether each effect is linked to them at all.
      properties:
        method:
          type: string
          enum:
          - auto
          - exact
          - monte_carlo
          description: '`auto` integrates for two causes, and samples for more.'
          default: auto
        draws:
          type: integer
          minimum: 1
          maximum: 1000000000000
          description: Rounded up to a multiple of 32.
          default: 20000
        seed:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          default: 0
        name:
          type: string
          enum:
          - structure_induction
        sample_size:
          anyOf:
          - type: number
            minimum: 0
            maximum: 1000000000
          - type: object
            additionalProperties:
              type: number
              minimum: 0
              maximum: 1000000000
          description: The cases seen under each cause. Needed for observed cells that are not counts.
        target:
          type: string
          description: The one cause that can generate effects. By default either can.
        link_prior:
          type: number
          minimum: 0
          maximum: 1
          default: 0.5
      required:
      - name
      additionalProperties: false
    BeliefAdjustmentModel:
      type: object
      description: Hogarth and Einhorn's model, for two causes.
      properties:
        name:
          type: string
          enum:
          - belief_adjustment
        variant:
          type: string
          enum:
          - adding
          - averaging
          default: adding
        target:
          type: string
          description: The cause that high weights speak for.
        weights:
          type: object
          additionalProperties:
            type: number
            minimum: -1
            maximum: 1
          description: 'By effect: −1 to 1 for adding, and 0 to 1 for averaging.'
        alpha:
          type: number
          minimum: 0
          maximum: 1
          description: Sensitivity to evidence against the target.
          default: 1
        beta:
          type: number
          minimum: 0
          maximum: 1
          description: Sensitivity to evidence for the target.
          default: 1
      required:
      - name
      - target
      - weights
      additionalProperties: false
    ModelChoice:
      anyOf:
      - type: string
        enum:
        - standard
        - bounds
        - tally
        - likelihood_wadd
        - beta
        - structure_induction
      - $ref: '#/components/schemas/PlainModel'
      - $ref: '#/components/schemas/TemporalModel'
      - $ref: '#/components/schemas/BetaModel'
      - $ref: '#/components/schemas/StructureInductionModel'
      - $ref: '#/components/schemas/BeliefAdjustmentModel'
      description: A model's name, or an object with its name and options.
    IncludedPart:
      type: string
      enum:
      - steps
      - value_of_information
    DiagnoseRequest:
      type: object
      properties:
        top_causes:
          type: integer
          minimum: 1
          description: Keep the causes among the N most probable in any result.
        top_queries:
          type: integer
          minimum: 0
          description: Keep the N best queries.
        causes:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
          minItems: 2
          description: Exclusive and exhaustive. Send these, name a `table`, or upload one.
        table:
          type: string
          description: The name of a mounted table.
        priors:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/ProbabilityValue'
          description: Priors by cause, for a mounted or uploaded table.
        normalize_priors:
          type: boolean
          description: Treat the priors as relative weights.
          default: false
        unlisted:
          $ref: '#/components/schemas/ProbabilityValue'
          description: The value of every cell that is not listed.
        lexicon:
          $ref: '#/components/schemas/LexiconChoice'
          description: The meaning of the phrases. By default `"everyday"`.
        allow_repeats:
          type: boolean
          description: Treat a repeated effect as a new, independent observation of the same cell.
          default: false
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/EvidenceItem'
          description: The observations in order. A bare name means that the effect is present.
        models:
          type: array
          items:
            $ref: '#/components/schemas/ModelChoice'
          minItems: 1
          maxItems: 50
          description: Answered in order. By default `[{"name":"standard"}]`.
        include:
          type: array
          items:
            $ref: '#/components/schemas/IncludedPart'
          maxItems: 10
          description: By default `["steps","value_of_information"]`.
      additionalProperties: false
    CaseResult:
      type: object
      description: Has either `results` or `errors`.
      properties:
        id:
          anyOf:
          - type: string
          - type: integer
          description: Yours, handed back as it came.
        results:
          type: array
          items:
            $ref: '#/components/schemas/ModelResult'
        value_of_information:
          type: array
          items:
            $ref: '#/components/schemas/Query'
          description: Effects not yet asked, best first, by standard Bayes.
        errors:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
      required:
      - id
      additionalProperties: false
    BatchDiagnosis:
      type: object
      properties:
        interpretations:
          type: array
          items:
            $ref: '#/components/schemas/Interpretation'
        cases:
          type: array
          items:
            $ref: '#/components/schemas/CaseResult'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
          description: Each explains a right answer that may surprise.
        version:
          type: string
          description: The service's version.
      required:
      - interpretations
      - cases
      - warnings
      - version
      additionalProperties: false
    Case:
      type: object
      properties:
        id:
          anyOf:
          - type: string
          - type: integer
          description: Yours, handed back as it came.
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/EvidenceItem'
          description: The observations in order. A bare name means that the effect is present.
        priors:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/ProbabilityValue'
          description: Replaces all of the table's priors for this case.
      required:
      - id
      - evidence
      additionalProperties: false
    BatchRequest:
      type: object
      properties:
        top_causes:
          type: integer
          minimum: 1
          description: Keep the causes among the N most probable in any result.
        top_queries:
          type: integer
          minimum: 0
          description: Keep the N best queries.
        causes:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
          minItems: 2
          description: Exclusive and exhaustive. Send these, name a `table`, or upload one.
        table:
          type: string
          description: The name of a mounted table.
        priors:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/ProbabilityValue'
          description: Priors by cause, for a mounted or uploaded table.
        normalize_priors:
          type: boolean
          description: Treat the priors as relative weights.
          default: false
        unlisted:
          $ref: '#/components/schemas/ProbabilityValue'
          description: The value of every cell that is not listed.
        lexicon:
          $ref: '#/components/schemas/LexiconChoice'
          description: The meaning of the phrases. By default `"everyday"`.
        allow_repeats:
          type: boolean
          description: Treat a repeated effect as a new, independent observation of the same cell.
          default: false
        cases:
          type: array
          items:
            $ref: '#/components/schemas/Case'
        models:
          type: array
          items:
            $ref: '#/components/schemas/ModelChoice'
          minItems: 1
          maxItems: 50
          description: Answered in order. By default `[{"name":"standard"}]`.
        include:
          type: array
          items:
            $ref: '#/components/schemas/IncludedPart'
          maxItems: 10
      required:
      - cases
      additionalProperties: false
    Outcome:
      type: object
      properties:
        information_gain:
          type:
          - number
          - 'null'
          description: The fall in entropy, in bits. One outcome's can be negative. Null if it is infinite,
            or belongs to an outcome that cannot happen.
        probability_gain:
          type:
          - number
          - 'null'
          description: The rise in the chance of naming the right cause. Null if it is infinite, or belongs
            to an outcome that cannot happen.
        kl_divergence:
          type:
          - number
          - 'null'
          description: Of the new posterior from the present one, in bits. Null if it is infinite, or
            belongs to an outcome that cannot happen.
        impact:
          type:
          - number
          - 'null'
          description: The mean over causes of the absolute change in probability. Null if it is infinite,
            or belongs to an outcome that cannot happen.
        diagnosticity:
          type:
          - number
          - 'null'
          description: The likelihood ratio or its inverse, whichever is greater. Null if it is infinite,
            or belongs to an outcome that cannot happen.
        log_diagnosticity:
          type:
          - number
          - 'null'
          description: The logarithm to base 10 of an outcome's diagnosticity. Null if it is infinite,
            or belongs to an outcome that cannot happen.
        sharma_mittal:
          type:
          - number
          - 'null'
          description: The fall in Sharma-Mittal entropy. Null if it is infinite, or belongs to an outcome
            that cannot happen.
        utility_gain:
          type:
          - number
          - 'null'
          description: The rise in the best action's expected utility. Null if it is infinite, or belongs
            to an outcome that cannot happen.
        present:
          type: boolean
        probability:
          type: number
          minimum: 0
          maximum: 1
        posterior:
          type:
          - object
          - 'null'
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1
          description: Null if the outcome cannot happen.
        best_action:
          type:
          - string
          - 'null'
          description: Null if the outcome cannot happen.
      required:
      - present
      - probability
      - posterior
      additionalProperties: false
    ScoredQuery:
      type: object
      description: A query's scores are the expectations of its outcomes' scores.
      properties:
        information_gain:
          type:
          - number
          - 'null'
          description: The fall in entropy, in bits. One outcome's can be negative. Null if it is infinite,
            or belongs to an outcome that cannot happen.
        probability_gain:
          type:
          - number
          - 'null'
          description: The rise in the chance of naming the right cause. Null if it is infinite, or belongs
            to an outcome that cannot happen.
        kl_divergence:
          type:
          - number
          - 'null'
          description: Of the new posterior from the present one, in bits. Null if it is infinite, or
            belongs to an outcome that cannot happen.
        impact:
          type:
          - number
          - 'null'
          description: The mean over causes of the absolute change in probability. Null if it is infinite,
            or belongs to an outcome that cannot happen.
        diagnosticity:
          type:
          - number
          - 'null'
          description: The likelihood ratio or its inverse, whichever is greater. Null if it is infinite,
            or belongs to an outcome that cannot happen.
        log_diagnosticity:
          type:
          - number
          - 'null'
          description: The logarithm to base 10 of an outcome's diagnosticity. Null if it is infinite,
            or belongs to an outcome that cannot happen.
        sharma_mittal:
          type:
          - number
          - 'null'
          description: The fall in Sharma-Mittal entropy. Null if it is infinite, or belongs to an outcome
            that cannot happen.
        utility_gain:
          type:
          - number
          - 'null'
          description: The rise in the best action's expected utility. Null if it is infinite, or belongs
            to an outcome that cannot happen.
        effect:
          type: string
        cost:
          type: number
        net_value:
          type: number
          description: The utility gain less the cost.
        outcomes:
          type: array
          items:
            $ref: '#/components/schemas/Outcome'
          description: Present, then absent.
      required:
      - effect
      - outcomes
      additionalProperties: false
    Decision:
      type: object
      properties:
        best_action:
          type: string
          description: If no more is asked.
        expected_utility:
          type: number
        value_of_perfect_information:
          type: number
          description: What knowing the cause would add.
        worth_asking:
          type: boolean
          description: Whether any one query is worth more than it costs.
        best_query:
          type:
          - string
          - 'null'
          description: The query of greatest net value. Null if none is worth it.
      required:
      - best_action
      - expected_utility
      - value_of_perfect_information
      - worth_asking
      - best_query
      additionalProperties: false
    InformationValue:
      type: object
      properties:
        interpretations:
          type: array
          items:
            $ref: '#/components/schemas/Interpretation'
        posterior:
          type: object
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1
        value_of_information:
          type: array
          items:
            $ref: '#/components/schemas/ScoredQuery'
        decision:
          $ref: '#/components/schemas/Decision'
          description: With `payoffs`.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
          description: Each explains a right answer that may surprise.
        version:
          type: string
          description: The service's version.
      required:
      - interpretations
      - posterior
      - value_of_information
      - warnings
      - version
      additionalProperties: false
    PlainMeasure:
      type: object
      properties:
        name:
          type: string
          enum:
          - information_gain
          - probability_gain
          - kl_divergence
          - impact
          - diagnosticity
          - log_diagnosticity
          - utility_gain
      required:
      - name
      additionalProperties: false
    SharmaMittalMeasure:
      type: object
      description: The fall in Sharma-Mittal entropy. Order and degree 1 give Shannon's, in nats.
      properties:
        name:
          type: string
          enum:
          - sharma_mittal
        order:
          type: number
          minimum: 0
          maximum: 1000000.0
        degree:
          type: number
          minimum: 0
          maximum: 1000000.0
      required:
      - name
      - order
      - degree
      additionalProperties: false
    MeasureChoice:
      anyOf:
      - type: string
        enum:
        - information_gain
        - probability_gain
        - kl_divergence
        - impact
        - diagnosticity
        - log_diagnosticity
        - utility_gain
      - $ref: '#/components/schemas/PlainMeasure'
      - $ref: '#/components/schemas/SharmaMittalMeasure'
    InformationRequest:
      type: object
      properties:
        top_causes:
          type: integer
          minimum: 1
          description: Keep the causes among the N most probable in any result.
        top_queries:
          type: integer
          minimum: 0
          description: Keep the N best queries.
        causes:
          type: array
          items:
            $ref: '#/components/schemas/Cause'
          minItems: 2
          description: Exclusive and exhaustive. Send these, name a `table`, or upload one.
        table:
          type: string
          description: The name of a mounted table.
        priors:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/ProbabilityValue'
          description: Priors by cause, for a mounted or uploaded table.
        normalize_priors:
          type: boolean
          description: Treat the priors as relative weights.
          default: false
        unlisted:
          $ref: '#/components/schemas/ProbabilityValue'
          description: The value of every cell that is not listed.
        lexicon:
          $ref: '#/components/schemas/LexiconChoice'
          description: The meaning of the phrases. By default `"everyday"`.
        allow_repeats:
          type: boolean
          description: Treat a repeated effect as a new, independent observation of the same cell.
          default: false
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/EvidenceItem'
          description: The observations in order. A bare name means that the effect is present.
        measures:
          type: array
          items:
            $ref: '#/components/schemas/MeasureChoice'
          minItems: 1
          maxItems: 8
          description: Queries are ordered by the first. By default `[{"name":"information_gain"},{"name":"probability_gain"}]`.
        payoffs:
          type: object
          additionalProperties:
            type: object
            additionalProperties:
              type: number
              minimum: -1.0e+100
              maximum: 1.0e+100
          description: Utility by action and cause.
        costs:
          type: object
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1.0e+100
          description: By effect, in the payoffs' units; else 0.
      additionalProperties: false
    ObservedEstimates:
      type: object
      properties:
        diagnostic:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: P(cause | effect). Null if the data leave it undefined.
        predictive:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: P(effect | cause). Null if the data leave it undefined.
      required:
      - diagnostic
      - predictive
      additionalProperties: false
    CausalEstimates:
      type: object
      properties:
        diagnostic:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: P(cause | effect). Null if the data leave it undefined.
        predictive:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: P(effect | cause). Null if the data leave it undefined.
        strength:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: The chance that the cause alone produces, or prevents, the effect. Null if the
            data leave it undefined.
        responsibility:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: P(the cause produced the effect | effect); none if preventive. Null if the data
            leave it undefined.
        attribution:
          type:
          - number
          - 'null'
          minimum: 0
          maximum: 1
          description: The same, given that the cause is present too; none if preventive. Null if the
            data leave it undefined.
      required:
      - diagnostic
      - predictive
      - strength
      - responsibility
      - attribution
      additionalProperties: false
    Estimates:
      type: object
      properties:
        simple_bayes:
          $ref: '#/components/schemas/ObservedEstimates'
        power_pc:
          $ref: '#/components/schemas/CausalEstimates'
        bayesian_power_pc:
          $ref: '#/components/schemas/CausalEstimates'
          description: Posterior means, given a link.
        structure_induction:
          $ref: '#/components/schemas/CausalEstimates'
          description: Posterior means, with and without a link.
      required:
      - simple_bayes
      - power_pc
      - bayesian_power_pc
      - structure_induction
      additionalProperties: false
    StructureParameters:
      type: object
      properties:
        link_prior:
          type: number
          minimum: 0
          maximum: 1
        direction:
          type: string
        parameter_prior:
          type: string
          enum:
          - uniform
          - sparse_and_strong
          - beta
        base_rate:
          type: string
          enum:
          - learnt
          - stated
        method:
          type: string
          enum:
          - exact
          - monte_carlo
        draws:
          type: integer
        seed:
          type: integer
      required:
      - link_prior
      - direction
      - parameter_prior
      - base_rate
      - method
      additionalProperties: false
    StructureErrors:
      type: object
      properties:
        link_probability:
          type: number
        causal_support:
          type: number
        bayesian_power_pc:
          $ref: '#/components/schemas/CausalEstimates'
        structure_induction:
          $ref: '#/components/schemas/CausalEstimates'
      required:
      - link_probability
      - causal_support
      - bayesian_power_pc
      - structure_induction
      additionalProperties: false
    StructureInduction:
      type: object
      properties:
        link_probability:
          type: number
          minimum: 0
          maximum: 1
        causal_support:
          type: number
          description: The natural log of the Bayes factor for a link.
        base_rate:
          type: number
          minimum: 0
          maximum: 1
          description: The Bayesian estimates allow for the uncertainty of a learnt one.
        estimates:
          $ref: '#/components/schemas/Estimates'
        parameters:
          $ref: '#/components/schemas/StructureParameters'
        standard_error:
          $ref: '#/components/schemas/StructureErrors'
          description: Of a sampled answer.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
          description: Each explains a right answer that may surprise.
        version:
          type: string
          description: The service's version.
      required:
      - link_probability
      - causal_support
      - base_rate
      - estimates
      - parameters
      - warnings
      - version
      additionalProperties: false
    Sample:
      type: object
      description: How many cases showed the effect, out of how many.
      properties:
        count:
          type: integer
          minimum: 0
          maximum: 1000000000
        of:
          type: integer
          minimum: 0
          maximum: 1000000000
      required:
      - count
      - of
      additionalProperties: false
    ParameterPriors:
      type: object
      description: Values that have a distribution. One that is left out is uniform.
      properties:
        strength:
          $ref: '#/components/schemas/ProbabilityValue'
        background:
          $ref: '#/components/schemas/ProbabilityValue'
      additionalProperties: false
    StructureInductionRequest:
      type: object
      properties:
        method:
          type: string
          enum:
          - auto
          - exact
          - monte_carlo
          description: '`auto` integrates for two causes, and samples for more.'
          default: auto
        draws:
          type: integer
          minimum: 1
          maximum: 1000000000000
          description: Rounded up to a multiple of 32.
          default: 20000
        seed:
          type: integer
          minimum: 0
          maximum: 9223372036854775807
          default: 0
        with_cause:
          $ref: '#/components/schemas/Sample'
        without_cause:
          $ref: '#/components/schemas/Sample'
        base_rate:
          $ref: '#/components/schemas/ProbabilityValue'
          description: P(cause). By default it is learnt from the two samples' sizes, which is wrong for
            a case-control study.
        link_prior:
          type: number
          minimum: 0
          maximum: 1
          default: 0.5
        direction:
          type: string
          enum:
          - generative
          - preventive
          default: generative
        parameter_prior:
          anyOf:
          - type: string
            enum:
            - uniform
            - sparse_and_strong
          - $ref: '#/components/schemas/ParameterPriors'
          - $ref: '#/components/schemas/ProbabilityValue'
          description: A name, a Beta for each of strength and background, or one Beta for both. By default
            `"uniform"`.
        lexicon:
          $ref: '#/components/schemas/LexiconChoice'
          description: The meaning of the phrases. By default `"everyday"`.
      required:
      - with_cause
      - without_cause
      additionalProperties: false
    CommonEffectStep:
      type: object
      properties:
        effect:
          type: string
        present:
          type:
          - boolean
          - 'null'
        posterior:
          type: object
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1
      required:
      - effect
      - present
      - posterior
      additionalProperties: false
    CommonEffect:
      type: object
      properties:
        interpretations:
          type: array
          items:
            $ref: '#/components/schemas/Interpretation'
        posterior:
          type: object
          additionalProperties:
            type: number
            minimum: 0
            maximum: 1
          description: Each cause's own probability. They need not sum to 1.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/CommonEffectStep'
        explaining_away:
          type: object
          additionalProperties:
            type: number
          description: The posterior without `known` less the posterior with it.
        value_of_information:
          type: array
          items:
            $ref: '#/components/schemas/Query'
          description: About the joint state of the causes, best first.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
          description: Each explains a right answer that may surprise.
        version:
          type: string
          description: The service's version.
      required:
      - interpretations
      - posterior
      - steps
      - explaining_away
      - value_of_information
      - warnings
      - version
      additionalProperties: false
    NoisyCause:
      type: object
      properties:
        name:
          type: string
        prior:
          $ref: '#/components/schemas/ProbabilityValue'
          description: Independent of the other causes.
        effects:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/ProbabilityValue'
          description: The strength of each link. One that is not listed is 0.
      required:
      - name
      - prior
      - effects
      additionalProperties: false
    CommonEffectRequest:
      type: object
      properties:
        causes:
          type: array
          items:
            $ref: '#/components/schemas/NoisyCause'
          minItems: 1
          maxItems: 64
        background:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/ProbabilityValue'
          description: Each effect's chance with no cause present.
        evidence:
          type: array
          items:
            $ref: '#/components/schemas/EvidenceItem'
          description: The observations in order. A bare name means that the effect is present.
        known:
          type: object
          additionalProperties:
            type: boolean
          description: Causes known to be present or absent.
        allow_repeats:
          type: boolean
          description: Treat a repeated effect as a new, independent observation of the same cell.
          default: false
        lexicon:
          $ref: '#/components/schemas/LexiconChoice'
          description: The meaning of the phrases. By default `"everyday"`.
      required:
      - causes
      additionalProperties: false
    LexiconEntry:
      type: object
      properties:
        mean:
          type: number
          minimum: 0
          maximum: 1
          description: The point.
        sd:
          type: number
        alpha:
          type:
          - number
          - 'null'
          description: Null if the value has no distribution.
        beta:
          type:
          - number
          - 'null'
          description: Null if the value has no distribution.
        lower:
          type: number
          minimum: 0
          maximum: 1
          description: As stated, or else the 5th percentile.
        upper:
          type: number
          minimum: 0
          maximum: 1
          description: As stated, or else the 95th percentile.
        phrase:
          type: string
        german:
          type:
          - string
          - 'null'
          description: Null if the lexicon has no German for it.
        spellings:
          type: array
          items:
            type: string
          description: Every spelling that is accepted.
        lexicon:
          type: string
          description: The lexicon that the figures come from.
        source:
          type: string
        quartiles:
          type: array
          items:
            type: number
            minimum: 0
            maximum: 1
          description: As surveyed, where the source gives them.
      required:
      - mean
      - sd
      - alpha
      - beta
      - lower
      - upper
      - phrase
      - german
      - spellings
      - lexicon
      - source
      additionalProperties: false
    Lexicon:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        kind:
          type: string
          enum:
          - survey
          - codebook
          description: What readers understand, or what writers must mean.
        source:
          type: string
        notes:
          type: string
        entries:
          type: array
          items:
            $ref: '#/components/schemas/LexiconEntry'
      required:
      - id
      - title
      - kind
      - source
      - notes
      - entries
      additionalProperties: false
    LexiconList:
      type: object
      properties:
        default:
          type: string
        lexicons:
          type: array
          items:
            $ref: '#/components/schemas/Lexicon'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
          description: Each explains a right answer that may surprise.
        version:
          type: string
          description: The service's version.
      required:
      - default
      - lexicons
      - warnings
      - version
      additionalProperties: false
    LexiconDetails:
      type: object
      properties:
        id:
          type: string
        title:
          type: string
        kind:
          type: string
          enum:
          - survey
          - codebook
          description: What readers understand, or what writers must mean.
        source:
          type: string
        notes:
          type: string
        entries:
          type: array
          items:
            $ref: '#/components/schemas/LexiconEntry'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
          description: Each explains a right answer that may surprise.
        version:
          type: string
          description: The service's version.
      required:
      - id
      - title
      - kind
      - source
      - notes
      - entries
      - warnings
      - version
      additionalProperties: false
    MountedTable:
      type: object
      properties:
        name:
          type: string
        causes:
          type: integer
        effects:
          type: integer
        cells:
          type: integer
          description: The listed cells.
        complete:
          type: boolean
          description: If it is not, a request needs `unlisted`.
        phrases:
          type: array
          items:
            type: string
          description: The words in its cells, which a request's `lexicon` must hold.
      required:
      - name
      - causes
      - effects
      - cells
      - complete
      - phrases
      additionalProperties: false
    TableList:
      type: object
      properties:
        tables:
          type: array
          items:
            $ref: '#/components/schemas/MountedTable'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
          description: Each explains a right answer that may surprise.
        version:
          type: string
          description: The service's version.
      required:
      - tables
      - warnings
      - version
      additionalProperties: false
    Limits:
      type: object
      properties:
        body_bytes:
          type: integer
        causes:
          type: integer
        cells:
          type: integer
          description: Listed cells of one table.
        evidence:
          type: integer
          description: Pieces of evidence in one case.
        cases:
          type: integer
        rows:
          type: integer
          description: Rows of data to fit.
        cooccurring_causes:
          type: integer
        text_characters:
          type: integer
          description: Of a text to review.
        work_seconds:
          type: integer
          description: Estimated for one request, on one core.
        memory_bytes:
          type: integer
          description: Estimated for one request.
        response_bytes:
          type: integer
          description: Estimated for one request.
        heavy_requests:
          type: integer
          description: At once in each worker. More get 503.
      required:
      - body_bytes
      - causes
      - cells
      - evidence
      - cases
      - rows
      - cooccurring_causes
      - text_characters
      - work_seconds
      - memory_bytes
      - response_bytes
      - heavy_requests
      additionalProperties: false
    LimitList:
      type: object
      properties:
        limits:
          $ref: '#/components/schemas/Limits'
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
          description: Each explains a right answer that may surprise.
        version:
          type: string
          description: The service's version.
      required:
      - limits
      - warnings
      - version
      additionalProperties: false
    Health:
      type: object
      properties:
        status:
          type: string
          enum:
          - ok
        cache:
          type: string
          enum:
          - memory
          - redis
        redis:
          type: string
          enum:
          - up
          - down
          - not_configured
          description: Answers are the same while it is down.
        warnings:
          type: array
          items:
            $ref: '#/components/schemas/Remark'
          description: Each explains a right answer that may surprise.
        version:
          type: string
          description: The service's version.
      required:
      - status
      - cache
      - redis
      - warnings
      - version
      additionalProperties: false
  responses:
    Unreadable:
      description: The body is not JSON.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Bad Request
            status: 400
            detail: The body is not JSON.
            errors:
            - pointer: ''
              code: invalid_json
              detail: The body is not JSON.
            version: 0.1.0
    Unauthorized:
      description: The operator set a token.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unauthorized
            status: 401
            detail: Send the token.
            errors:
            - pointer: ''
              code: unauthorized
              detail: Send the token.
            version: 0.1.0
    NotFound:
      description: There is no such thing.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Not Found
            status: 404
            detail: No lexicon is so named.
            errors:
            - pointer: ''
              code: unknown_lexicon
              detail: No lexicon is so named.
            version: 0.1.0
    TooLarge:
      description: The body is past the limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Content Too Large
            status: 413
            detail: Send less.
            errors:
            - pointer: ''
              code: too_large
              detail: Send less.
            version: 0.1.0
    Refused:
      description: Something in the request needs mending.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Unprocessable Content
            status: 422
            detail: '"frequentley" is not a number or a phrase of everyday. Did you mean "frequently"?'
            errors:
            - pointer: /causes/1/effects/fever
              code: unknown_phrase
              detail: '"frequentley" is not a number or a phrase of everyday. Did you mean "frequently"?'
            version: 0.1.0
    Busy:
      description: Too many large requests are running.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            detail: Try again shortly.
            errors:
            - pointer: ''
              code: busy
              detail: Try again shortly.
            version: 0.1.0
      headers:
        Retry-After:
          description: Seconds to wait.
          schema:
            type: integer
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: Only if the operator set one.
