# The reviewed values of this page. Written only by `irtbook accept`.
format: 3
values:
  any_dropped: true
  any_gaps: false
  any_rest: true
  any_reversed: true
  avoids_above: 37.1119039  # 37.1
  avoids_below: 24.112407  # 24.1
  clear: 10
  closest_r: 0.650724746  # 0.65
  closest_strength: "strongly"
  closest_thetas: "avoiding the midpoint and choosing the ends"
  comparable: true
  content_meaning: "4 or 5 rather than 1 or 2"
  credit: "The IPIP Big Five markers (Goldberg 1992), collected by the Open-Source Psychometrics Project."
  credited: true
  description: "Statements about worry, stress and changing moods, from the Big Five markers."
  dropped: "10 answers coded 0, declared missing; 1 respondent with no answer"
  favours_above: 40.9020929  # 40.9
  favours_below: 20.9982668  # 21.0
  flagged: false
  gain: 41533.9571  # 41,534
  graded_wins: false
  has_style: true
  items: 10
  labelled: false
  long: false
  margin: 2448.01567  # 2,448
  reliability: 0.780988204  # 0.78
  remarks: ""
  respondents: 19718
  reversed_items: "N2 and N4"
  rows: 19719
  scales: "1 to 5"
  separate: true
  several: true
  small: false
  style_r: 0.0808681018  # 0.08
  style_strength: "hardly"
  title: "Neuroticism"
  too_close: false
  trait: "the trait"
  tree_wins: true
  typical_gap: 4.45866179  # 4.5
  weakest_item: "N4 (“I seldom feel blue”)"
  weakest_r: 0.344371371  # 0.34
  widest_sd: 2.10598065  # 2.11
  widest_theta: "the trait"
  worst_gap: 7.15171781  # 7.2
  worst_item: "N3 (“I worry about things”)"
  tbl-correlations / Avoiding the midpoint and choosing the ends / From: 0.632110907  # 0.63
  tbl-correlations / Avoiding the midpoint and choosing the ends / To: 0.668955316  # 0.67
  tbl-correlations / Avoiding the midpoint and choosing the ends / r: 0.650724657  # 0.65
  tbl-correlations / Avoiding the midpoint and the trait / From: 0.0250888003  # 0.03
  tbl-correlations / Avoiding the midpoint and the trait / To: 0.0708352629  # 0.07
  tbl-correlations / Avoiding the midpoint and the trait / r: 0.047974612  # 0.05
  tbl-correlations / The trait and choosing the ends / From: 0.0623613448  # 0.06
  tbl-correlations / The trait and choosing the ends / To: 0.0993469348  # 0.10
  tbl-correlations / The trait and choosing the ends / r: 0.0808680598  # 0.08
  tbl-items / N1 / Key: ""
  tbl-items / N1 / Mean: 3.26224769  # 3.26
  tbl-items / N1 / Wording: "I get stressed out easily."
  tbl-items / N1 / r: 0.651778225  # 0.65
  tbl-items / N10 / Key: ""
  tbl-items / N10 / Mean: 2.8339081  # 2.83
  tbl-items / N10 / Wording: "I often feel blue."
  tbl-items / N10 / r: 0.618069673  # 0.62
  tbl-items / N2 / Key: "reversed"
  tbl-items / N2 / Mean: 2.76523988  # 2.77
  tbl-items / N2 / Wording: "I am relaxed most of the time."
  tbl-items / N2 / r: 0.497527197  # 0.50
  tbl-items / N3 / Key: ""
  tbl-items / N3 / Mean: 3.84288467  # 3.84
  tbl-items / N3 / Wording: "I worry about things."
  tbl-items / N3 / r: 0.562296529  # 0.56
  tbl-items / N4 / Key: "reversed"
  tbl-items / N4 / Mean: 3.24358454  # 3.24
  tbl-items / N4 / Wording: "I seldom feel blue."
  tbl-items / N4 / r: 0.344371371  # 0.34
  tbl-items / N5 / Key: ""
  tbl-items / N5 / Mean: 2.95187139  # 2.95
  tbl-items / N5 / Wording: "I am easily disturbed."
  tbl-items / N5 / r: 0.49755063  # 0.50
  tbl-items / N6 / Key: ""
  tbl-items / N6 / Mean: 2.98052541  # 2.98
  tbl-items / N6 / Wording: "I get upset easily."
  tbl-items / N6 / r: 0.68953094  # 0.69
  tbl-items / N7 / Key: ""
  tbl-items / N7 / Mean: 3.15209453  # 3.15
  tbl-items / N7 / Wording: "I change my mood a lot."
  tbl-items / N7 / r: 0.648645853  # 0.65
  tbl-items / N8 / Key: ""
  tbl-items / N8 / Mean: 2.80337762  # 2.80
  tbl-items / N8 / Wording: "I have frequent mood swings."
  tbl-items / N8 / r: 0.685650373  # 0.69
  tbl-items / N9 / Key: ""
  tbl-items / N9 / Mean: 3.13540927  # 3.14
  tbl-items / N9 / Wording: "I get irritated easily."
  tbl-items / N9 / r: 0.640054729  # 0.64
  tbl-models / Graded response / AIC: 543259.607  # 543,260
  tbl-models / Graded response / BIC: 543654.071  # 543,654
  "tbl-models / Graded response / Log-lik.": -271579.803  # −271,580
  tbl-models / Graded response / Parameters: 50
  "tbl-models / Tree, a θ per node / AIC": 540811.591  # 540,812
  "tbl-models / Tree, a θ per node / BIC": 541095.606  # 541,096
  "tbl-models / Tree, a θ per node / Log-lik.": -270369.796  # −270,370
  "tbl-models / Tree, a θ per node / Parameters": 36
  "tbl-models / Tree, one θ / AIC": 582345.548  # 582,346
  "tbl-models / Tree, one θ / BIC": 582590.116  # 582,590
  "tbl-models / Tree, one θ / Log-lik.": -291141.774  # −291,142
  "tbl-models / Tree, one θ / Parameters": 31
  tbl-thetas / Avoiding the midpoint / From: 0.896417658  # 0.90
  tbl-thetas / Avoiding the midpoint / Reliability: 0.621165584  # 0.62
  tbl-thetas / Avoiding the midpoint / SD: 0.915632402  # 0.92
  tbl-thetas / Avoiding the midpoint / To: 0.934847145  # 0.93
  tbl-thetas / Choosing the ends / From: 1.47569583  # 1.48
  tbl-thetas / Choosing the ends / Reliability: 0.737751335  # 0.74
  tbl-thetas / Choosing the ends / SD: 1.5016409  # 1.50
  tbl-thetas / Choosing the ends / To: 1.52758597  # 1.53
  tbl-thetas / The trait / From: 2.07174178  # 2.07
  tbl-thetas / The trait / Reliability: 0.780988193  # 0.78
  tbl-thetas / The trait / SD: 2.10598008  # 2.11
  tbl-thetas / The trait / To: 2.14021839  # 2.14
  tbl-tree / direction / Decisions: 153016
  tbl-tree / direction / Passing means: "4 or 5 rather than 1 or 2"
  tbl-tree / extreme / Decisions: 153016
  tbl-tree / extreme / Passing means: "1 or 5 rather than 2 or 4"
  tbl-tree / side / Decisions: 197180
  tbl-tree / side / Passing means: "1, 2, 4 or 5 rather than 3"
shown:  # data: count, least, mean, greatest, and two sums that notice any one change
  fig-answers:
    text:
    - "N1 | N2 | N3 | N4 | N5 | N6 | N7 | N8 | N9 | N10 | 1 | 2 | 3 | 4 | 5"
    data:
    - x: [250, 0.0, 0.4606, 1.0, -3.1044, -2.8088]
      y: [250, -0.4, 4.42, 9.4, 0.9169, -33.22]
  fig-difficulties:
    text:
    - "Difficulty, with 95% interval | N1 | N2 | N3 | N4 | N5 | N6 | N7 | N8 | N9 | N10 | side | direction | extreme"
    data:
    - x: [90, -2.3872, -0.3383, 1.2101, 4.7822, -1.9079]
      y: [90, -0.2, 4.5, 9.2, 1.4681, -30.7898]
  fig-style:
    text:
    - "Trait, in SDs from the mean | −2 | −1 | 0 | 1 | 2 | Expected sum score | Favours the ends | Avoids the ends"
    data:
    - x: [42, -2.0, 0.0, 2.0, -7.3411, 0.5518]
      y: [42, 17.167, 30.735, 43.27, -44.904, 7.928]
  tbl-correlations:
    rows: ["Avoiding the midpoint and the trait", "Avoiding the midpoint and choosing the ends", "The trait and choosing the ends"]
    columns: ["r", "From", "To"]
  tbl-items:
    rows: ["N1", "N2", "N3", "N4", "N5", "N6", "N7", "N8", "N9", "N10"]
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
  fig-answers: fbb9a06f01 on 433105
  fig-difficulties: 8f221c3224 on 433105
  fig-style: 12ecd38cfc on 433105
