# The reviewed values of this page. Written only by `irtbook accept`.
format: 3
values:
  any_dropped: true
  any_gaps: false
  any_rest: true
  any_reversed: true
  avoids_above: 39.5513256  # 39.6
  avoids_below: 31.922092  # 31.9
  clear: 10
  closest_r: 0.708630753  # 0.71
  closest_strength: "strongly"
  closest_thetas: "avoiding the midpoint and choosing the ends"
  comparable: true
  content_meaning: "4 or 5 rather than 1 or 2"
  credit: "The IPIP Big Five markers (Goldberg 1992), collected by the Open-Source Psychometrics Project."
  credited: true
  description: "Statements about warmth and concern for others, from the Big Five markers."
  dropped: "10 answers coded 0, declared missing; 1 respondent with no answer"
  favours_above: 44.8845656  # 44.9
  favours_below: 33.0120323  # 33.0
  flagged: false
  gain: 18092.8552  # 18,093
  graded_wins: false
  has_style: true
  items: 10
  labelled: false
  long: false
  margin: 5223.85925  # 5,224
  reliability: 0.67954879  # 0.68
  remarks: ""
  respondents: 19718
  reversed_items: "A1, A3, A5 and A7"
  rows: 19719
  scales: "1 to 5"
  separate: true
  several: true
  small: false
  style_r: 0.379603821  # 0.38
  style_strength: "moderately"
  title: "Agreeableness"
  too_close: false
  trait: "the trait"
  tree_wins: true
  typical_gap: 3.17665151  # 3.2
  weakest_item: "A3 (“I insult people”)"
  weakest_r: 0.345247106  # 0.35
  widest_sd: 1.89485279  # 1.89
  widest_theta: "the trait"
  worst_gap: 6.78999765  # 6.8
  worst_item: "A3 (“I insult people”)"
  tbl-correlations / Avoiding the midpoint and choosing the ends / From: 0.692365688  # 0.69
  tbl-correlations / Avoiding the midpoint and choosing the ends / To: 0.724527681  # 0.72
  tbl-correlations / Avoiding the midpoint and choosing the ends / r: 0.708630753  # 0.71
  tbl-correlations / Avoiding the midpoint and the trait / From: 0.480940361  # 0.48
  tbl-correlations / Avoiding the midpoint and the trait / To: 0.521426818  # 0.52
  tbl-correlations / Avoiding the midpoint and the trait / r: 0.501320807  # 0.50
  tbl-correlations / The trait and choosing the ends / From: 0.361581598  # 0.36
  tbl-correlations / The trait and choosing the ends / To: 0.397483117  # 0.40
  tbl-correlations / The trait and choosing the ends / r: 0.379603821  # 0.38
  tbl-items / A1 / Key: "reversed"
  tbl-items / A1 / Mean: 3.68779795  # 3.69
  tbl-items / A1 / Wording: "I feel little concern for others."
  tbl-items / A1 / r: 0.387062177  # 0.39
  tbl-items / A10 / Key: ""
  tbl-items / A10 / Mean: 3.68252358  # 3.68
  tbl-items / A10 / Wording: "I make people feel at ease."
  tbl-items / A10 / r: 0.420254512  # 0.42
  tbl-items / A2 / Key: ""
  tbl-items / A2 / Mean: 3.92676742  # 3.93
  tbl-items / A2 / Wording: "I am interested in people."
  tbl-items / A2 / r: 0.533911432  # 0.53
  tbl-items / A3 / Key: "reversed"
  tbl-items / A3 / Mean: 3.83715387  # 3.84
  tbl-items / A3 / Wording: "I insult people."
  tbl-items / A3 / r: 0.345247106  # 0.35
  tbl-items / A4 / Key: ""
  tbl-items / A4 / Mean: 4.0302769  # 4.03
  tbl-items / A4 / Wording: "I sympathize with others' feelings."
  tbl-items / A4 / r: 0.694561694  # 0.69
  tbl-items / A5 / Key: "reversed"
  tbl-items / A5 / Mean: 3.8339081  # 3.83
  tbl-items / A5 / Wording: "I am not interested in other people's problems."
  tbl-items / A5 / r: 0.610844373  # 0.61
  tbl-items / A6 / Key: ""
  tbl-items / A6 / Mean: 3.89628766  # 3.90
  tbl-items / A6 / Wording: "I have a soft heart."
  tbl-items / A6 / r: 0.507727137  # 0.51
  tbl-items / A7 / Key: "reversed"
  tbl-items / A7 / Mean: 3.83923319  # 3.84
  tbl-items / A7 / Wording: "I am not really interested in others."
  tbl-items / A7 / r: 0.619081645  # 0.62
  tbl-items / A8 / Key: ""
  tbl-items / A8 / Mean: 3.7666599  # 3.77
  tbl-items / A8 / Wording: "I take time out for others."
  tbl-items / A8 / r: 0.552591385  # 0.55
  tbl-items / A9 / Key: ""
  tbl-items / A9 / Mean: 3.94492342  # 3.94
  tbl-items / A9 / Wording: "I feel others' emotions."
  tbl-items / A9 / r: 0.638036447  # 0.64
  tbl-models / Graded response / AIC: 490101.671  # 490,102
  tbl-models / Graded response / BIC: 490496.135  # 490,496
  "tbl-models / Graded response / Log-lik.": -245000.835  # −245,001
  tbl-models / Graded response / Parameters: 50
  "tbl-models / Tree, a θ per node / AIC": 484877.812  # 484,878
  "tbl-models / Tree, a θ per node / BIC": 485161.826  # 485,162
  "tbl-models / Tree, a θ per node / Log-lik.": -242402.906  # −242,403
  "tbl-models / Tree, a θ per node / Parameters": 36
  "tbl-models / Tree, one θ / AIC": 502970.667  # 502,971
  "tbl-models / Tree, one θ / BIC": 503215.235  # 503,215
  "tbl-models / Tree, one θ / Log-lik.": -251454.333  # −251,454
  "tbl-models / Tree, one θ / Parameters": 31
  tbl-thetas / Avoiding the midpoint / From: 1.07726702  # 1.08
  tbl-thetas / Avoiding the midpoint / Reliability: 0.67749796  # 0.68
  tbl-thetas / Avoiding the midpoint / SD: 1.09958543  # 1.10
  tbl-thetas / Avoiding the midpoint / To: 1.12190383  # 1.12
  tbl-thetas / Choosing the ends / From: 1.54120399  # 1.54
  tbl-thetas / Choosing the ends / Reliability: 0.7750912  # 0.78
  tbl-thetas / Choosing the ends / SD: 1.56688708  # 1.57
  tbl-thetas / Choosing the ends / To: 1.59257018  # 1.59
  tbl-thetas / The trait / From: 1.85939728  # 1.86
  tbl-thetas / The trait / Reliability: 0.67954879  # 0.68
  tbl-thetas / The trait / SD: 1.89485279  # 1.89
  tbl-thetas / The trait / To: 1.9303083  # 1.93
  tbl-tree / direction / Decisions: 162355
  tbl-tree / direction / Passing means: "4 or 5 rather than 1 or 2"
  tbl-tree / extreme / Decisions: 162355
  tbl-tree / extreme / Passing means: "1 or 5 rather than 2 or 4"
  tbl-tree / side / Decisions: 197180
  tbl-tree / side / Passing means: "1, 2, 4 or 5 rather than 3"
shown:  # data: count, least, mean, greatest, and two sums that notice any one change
  fig-answers:
    text:
    - "A1 | A2 | A3 | A4 | A5 | A6 | A7 | A8 | A9 | A10 | 1 | 2 | 3 | 4 | 5"
    data:
    - x: [250, 0.0, 0.3111, 1.0, -3.8807, -2.6209]
      y: [250, -0.4, 4.42, 9.4, 0.9169, -33.22]
  fig-difficulties:
    text:
    - "Difficulty, with 95% interval | A1 | A2 | A3 | A4 | A5 | A6 | A7 | A8 | A9 | A10 | side | direction | extreme"
    data:
    - x: [90, -2.9486, -1.3042, 0.982, -0.3614, -15.5292]
      y: [90, -0.2, 4.5, 9.2, 1.4681, -30.7898]
  fig-style:
    text:
    - "Trait, in SDs from the mean | −2 | −1 | 0 | 1 | 2 | Expected sum score | Favours the ends | Avoids the ends"
    data:
    - x: [42, -2.0, 0.0, 2.0, -7.3411, 0.5518]
      y: [42, 20.525, 36.737, 45.307, -42.14, 26.717]
  tbl-correlations:
    rows: ["Avoiding the midpoint and the trait", "Avoiding the midpoint and choosing the ends", "The trait and choosing the ends"]
    columns: ["r", "From", "To"]
  tbl-items:
    rows: ["A1", "A2", "A3", "A4", "A5", "A6", "A7", "A8", "A9", "A10"]
    columns: ["Wording", "Key", "Mean", "r"]
  tbl-models:
    rows: ["Tree, one θ", "Tree, a θ per node", "Graded response"]
    columns: ["Parameters", "Log-lik.", "AIC", "BIC"]
  tbl-thetas:
    rows: ["Avoiding the midpoint", "The trait", "Choosing the ends"]
    columns: ["SD", "From", "To", "Reliability"]
  tbl-tree:
    rows: ["side", "direction", "extreme"]
    columns: ["Passing means", "Decisions"]
runs:  # which computation was reviewed, and on what kind of machine
  fig-answers: 3457773ed5 on 433105
  fig-difficulties: 3b1ecd04fb on 433105
  fig-style: 2e9fc88eca on 433105
