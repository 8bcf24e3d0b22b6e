$schema: https://json-schema.org/draft/2020-12/schema
title: Simulation
type: object
description: Any other key is a setting of the study.
required: [study]
properties:
  study:
    description: Write recovery, skips, or a function of your own, as in studies/power.py:replicate.
    type: string
    pattern: '^(recovery|skips|.+:\w+)$'
  replicates:
    description: How many datasets to simulate and fit.
    type: integer
    minimum: 2
    default: 200
  batch:
    description: How many replicates one job runs. The results do not depend on it.
    type: integer
    minimum: 1
    default: 200
allOf:
  - if: {required: [study], properties: {study: {const: recovery}}}
    then:
      additionalProperties: false
      required: [respondents, items, sd, difficulty]
      properties:
        <<: &shared
          study: {}
          replicates: {}
          batch: {}
          respondents: {description: The number of respondents in each dataset., type: integer, minimum: 2}
          items: {description: The number of items in each dataset., type: integer, minimum: 2}
        tree:
          $ref: model.schema.yaml#/$defs/tree
          description: The tree that the responses are simulated from. The default is bockenholt.
        categories:
          description: The number of categories of the response scale. The default is 5.
          type: integer
          minimum: 2
        sd:
          description: The standard deviation of each node's θ.
          type: object
          additionalProperties: {description: An SD is above 0., type: number, exclusiveMinimum: 0}
        correlations:
          description: The θs' correlations, by pairs of nodes such as "side:direction". Others are 0.
          type: object
          additionalProperties:
            description: A correlation lies between -1 and 1.
            type: number
            minimum: -1
            maximum: 1
        difficulty:
          description: The normal distribution of the items' difficulties at each node.
          type: object
          additionalProperties:
            description: 'Write it as {mean: 0, sd: 1}.'
            type: object
            additionalProperties: false
            required: [mean, sd]
            properties:
              mean: {description: The mean difficulty., type: number}
              sd: {description: The difficulties' standard deviation., type: number, minimum: 0}
  - if: {required: [study], properties: {study: {const: skips}}}
    then:
      additionalProperties: false
      required: [respondents, items, difficulty_range, correlation, skip_slope, skip_intercept]
      properties:
        <<: *shared
        difficulty_range:
          description: The lowest and the highest of the evenly spaced difficulties.
          type: array
          items: {type: number}
          minItems: 2
          maxItems: 2
        correlation:
          description: The correlation of ability with the tendency to skip.
          type: number
          minimum: -1
          maximum: 1
        skip_slope:
          description: The a in P(skip) = logistic(a · tendency + c).
          type: number
          minimum: 0
        skip_intercept:
          description: The c in P(skip) = logistic(a · tendency + c).
          type: number
