# The reviewed values of this page. Written only by `irtbook accept`.
format: 3
values:
  any_dropped: true
  any_gaps: false
  any_rest: true
  any_reversed: true
  avoids_above: 39.67756  # 39.7
  avoids_below: 33.8287951  # 33.8
  clear: 10
  closest_r: 0.697973905  # 0.70
  closest_strength: "strongly"
  closest_thetas: "avoiding the midpoint and choosing the ends"
  comparable: true
  content_meaning: "4 or 5 rather than 1 or 2"
  credit: "The IPIP Big Five markers (Goldberg 1992), collected by the Open-Source Psychometrics Project."
  credited: true
  description: "Statements about imagination and a taste for ideas, from the Big Five markers."
  dropped: "10 answers coded 0, declared missing; 1 respondent with no answer"
  favours_above: 44.4184319  # 44.4
  favours_below: 35.6885933  # 35.7
  flagged: false
  gain: 10629.3673  # 10,629
  graded_wins: false
  has_style: true
  items: 10
  labelled: false
  long: false
  margin: 4648.63296  # 4,649
  reliability: 0.648243305  # 0.65
  remarks: ""
  respondents: 19718
  reversed_items: "O2, O4 and O6"
  rows: 19719
  scales: "1 to 5"
  separate: true
  several: true
  small: false
  style_r: 0.408790372  # 0.41
  style_strength: "moderately"
  title: "Openness"
  too_close: false
  trait: "the trait"
  tree_wins: true
  typical_gap: 2.50313953  # 2.5
  weakest_item: "O9 (“I spend time reflecting on things”)"
  weakest_r: 0.271616068  # 0.27
  widest_sd: 1.75240889  # 1.75
  widest_theta: "the trait"
  worst_gap: 6.24091866  # 6.2
  worst_item: "O8 (“I use difficult words”)"
  tbl-correlations / Avoiding the midpoint and choosing the ends / From: 0.680985448  # 0.68
  tbl-correlations / Avoiding the midpoint and choosing the ends / To: 0.714578338  # 0.71
  tbl-correlations / Avoiding the midpoint and choosing the ends / r: 0.697973905  # 0.70
  tbl-correlations / Avoiding the midpoint and the trait / From: 0.601340556  # 0.60
  tbl-correlations / Avoiding the midpoint and the trait / To: 0.640777587  # 0.64
  tbl-correlations / Avoiding the midpoint and the trait / r: 0.621255797  # 0.62
  tbl-correlations / The trait and choosing the ends / From: 0.389728858  # 0.39
  tbl-correlations / The trait and choosing the ends / To: 0.427675184  # 0.43
  tbl-correlations / The trait and choosing the ends / r: 0.408790372  # 0.41
  tbl-items / O1 / Key: ""
  tbl-items / O1 / Mean: 3.6926666  # 3.69
  tbl-items / O1 / Wording: "I have a rich vocabulary."
  tbl-items / O1 / r: 0.521930653  # 0.52
  tbl-items / O10 / Key: ""
  tbl-items / O10 / Mean: 4.00497008  # 4.00
  tbl-items / O10 / Wording: "I am full of ideas."
  tbl-items / O10 / r: 0.600908693  # 0.60
  tbl-items / O2 / Key: "reversed"
  tbl-items / O2 / Mean: 3.85023836  # 3.85
  tbl-items / O2 / Wording: "I have difficulty understanding abstract ideas."
  tbl-items / O2 / r: 0.513224289  # 0.51
  tbl-items / O3 / Key: ""
  tbl-items / O3 / Mean: 4.12633127  # 4.13
  tbl-items / O3 / Wording: "I have a vivid imagination."
  tbl-items / O3 / r: 0.466776498  # 0.47
  tbl-items / O4 / Key: "reversed"
  tbl-items / O4 / Mean: 3.92047875  # 3.92
  tbl-items / O4 / Wording: "I am not interested in abstract ideas."
  tbl-items / O4 / r: 0.433656645  # 0.43
  tbl-items / O5 / Key: ""
  tbl-items / O5 / Mean: 3.87321229  # 3.87
  tbl-items / O5 / Wording: "I have excellent ideas."
  tbl-items / O5 / r: 0.524490243  # 0.52
  tbl-items / O6 / Key: "reversed"
  tbl-items / O6 / Mean: 4.20514251  # 4.21
  tbl-items / O6 / Wording: "I do not have a good imagination."
  tbl-items / O6 / r: 0.460678442  # 0.46
  tbl-items / O7 / Key: ""
  tbl-items / O7 / Mean: 4.07318186  # 4.07
  tbl-items / O7 / Wording: "I am quick to understand things."
  tbl-items / O7 / r: 0.429350129  # 0.43
  tbl-items / O8 / Key: ""
  tbl-items / O8 / Mean: 3.20818541  # 3.21
  tbl-items / O8 / Wording: "I use difficult words."
  tbl-items / O8 / r: 0.455196648  # 0.46
  tbl-items / O9 / Key: ""
  tbl-items / O9 / Mean: 4.13378639  # 4.13
  tbl-items / O9 / Wording: "I spend time reflecting on things."
  tbl-items / O9 / r: 0.271616068  # 0.27
  tbl-models / Graded response / AIC: 483827.119  # 483,827
  tbl-models / Graded response / BIC: 484221.583  # 484,222
  "tbl-models / Graded response / Log-lik.": -241863.559  # −241,864
  tbl-models / Graded response / Parameters: 50
  "tbl-models / Tree, a θ per node / AIC": 479178.486  # 479,178
  "tbl-models / Tree, a θ per node / BIC": 479462.5  # 479,462
  "tbl-models / Tree, a θ per node / Log-lik.": -239553.243  # −239,553
  "tbl-models / Tree, a θ per node / Parameters": 36
  "tbl-models / Tree, one θ / AIC": 489807.853  # 489,808
  "tbl-models / Tree, one θ / BIC": 490052.421  # 490,052
  "tbl-models / Tree, one θ / Log-lik.": -244872.927  # −244,873
  "tbl-models / Tree, one θ / Parameters": 31
  tbl-thetas / Avoiding the midpoint / From: 1.02996732  # 1.03
  tbl-thetas / Avoiding the midpoint / Reliability: 0.683775586  # 0.68
  tbl-thetas / Avoiding the midpoint / SD: 1.05149756  # 1.05
  tbl-thetas / Avoiding the midpoint / To: 1.07302781  # 1.07
  tbl-thetas / Choosing the ends / From: 1.36285201  # 1.36
  tbl-thetas / Choosing the ends / Reliability: 0.746940569  # 0.75
  tbl-thetas / Choosing the ends / SD: 1.38646443  # 1.39
  tbl-thetas / Choosing the ends / To: 1.41007684  # 1.41
  tbl-thetas / The trait / From: 1.715918  # 1.72
  tbl-thetas / The trait / Reliability: 0.648243305  # 0.65
  tbl-thetas / The trait / SD: 1.75240889  # 1.75
  tbl-thetas / The trait / To: 1.78889978  # 1.79
  tbl-tree / direction / Decisions: 159297
  tbl-tree / direction / Passing means: "4 or 5 rather than 1 or 2"
  tbl-tree / extreme / Decisions: 159297
  tbl-tree / extreme / Passing means: "1 or 5 rather than 2 or 4"
  tbl-tree / side / Decisions: 197180
  tbl-tree / side / Passing means: "1, 2, 4 or 5 rather than 3"
shown:  # data: count, least, mean, greatest, and two sums that notice any one change
  fig-answers:
    text:
    - "O1 | O2 | O3 | O4 | O5 | O6 | O7 | O8 | O9 | O10 | 1 | 2 | 3 | 4 | 5"
    data:
    - x: [250, 0.0, 0.2982, 1.0, -3.1966, -3.3908]
      y: [250, -0.4, 4.42, 9.4, 0.9169, -33.22]
  fig-difficulties:
    text:
    - "Difficulty, with 95% interval | O1 | O2 | O3 | O4 | O5 | O6 | O7 | O8 | O9 | O10 | side | direction | extreme"
    data:
    - x: [90, -3.4846, -1.388, 0.819, -1.3944, -23.07]
      y: [90, -0.2, 4.5, 9.2, 1.4681, -30.7898]
  fig-style:
    text:
    - "Trait, in SDs from the mean | −2 | −1 | 0 | 1 | 2 | Expected sum score | Favours the ends | Avoids the ends"
    data:
    - x: [42, -2.0, 0.0, 2.0, -7.3411, 0.5518]
      y: [42, 24.535, 37.744, 44.871, -34.544, 28.014]
  tbl-correlations:
    rows: ["Avoiding the midpoint and the trait", "Avoiding the midpoint and choosing the ends", "The trait and choosing the ends"]
    columns: ["r", "From", "To"]
  tbl-items:
    rows: ["O1", "O2", "O3", "O4", "O5", "O6", "O7", "O8", "O9", "O10"]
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
  fig-answers: 2c42a73618 on 433105
  fig-difficulties: 8b30bbb459 on 433105
  fig-style: 2d4d2320cb on 433105
