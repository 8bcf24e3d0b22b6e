# The reviewed values of this page. Written only by `irtbook accept`.
format: 3
values:
  any_dropped: false
  any_gaps: false
  any_rest: true
  any_reversed: false
  clear: 10
  closest_r: 0.384800467  # 0.38
  closest_strength: "moderately"
  closest_thetas: "the trait and the decision “step2”"
  comparable: true
  content_meaning: "“perhaps” or “yes” rather than “no”"
  credit: "The verbal aggression data (De Boeck & Wilson 2004), as shipped with lme4."
  credited: true
  description: "Would you want to curse, scold or shout in a frustrating situation, and would you do it?"
  flagged: false
  gain: 408.957241  # 409
  graded_wins: false
  has_style: false
  items: 24
  labelled: true
  labels: "“no”, “perhaps” and “yes”"
  long: false
  margin: 349.693357  # 350
  reliability: 0.875752857  # 0.88
  remarks: ""
  respondents: 316
  rows: 7584
  scales: "1 to 3"
  separate: true
  several: true
  small: false
  title: "Verbal aggression"
  too_close: false
  trait: "the trait"
  tree_wins: true
  typical_gap: 6.8494659  # 6.8
  weakest_item: "S3DoShout"
  weakest_r: 0.3344903  # 0.33
  widest_sd: 1.3917647  # 1.39
  widest_theta: "the trait"
  worst_gap: 9.81850397  # 9.8
  worst_item: "S1WantCurse"
  "tbl-correlations / The trait and the decision “step2” / From": 0.249469724  # 0.25
  "tbl-correlations / The trait and the decision “step2” / To": 0.512291282  # 0.51
  "tbl-correlations / The trait and the decision “step2” / r": 0.384800467  # 0.38
  tbl-items / S1DoCurse / Mean: 2.08227848  # 2.08
  tbl-items / S1DoCurse / btype: "curse"
  tbl-items / S1DoCurse / mode: "do"
  tbl-items / S1DoCurse / r: 0.502142835  # 0.50
  tbl-items / S1DoCurse / situ: "other"
  tbl-items / S1DoScold / Mean: 1.83227848  # 1.83
  tbl-items / S1DoScold / btype: "scold"
  tbl-items / S1DoScold / mode: "do"
  tbl-items / S1DoScold / r: 0.59189571  # 0.59
  tbl-items / S1DoScold / situ: "other"
  tbl-items / S1DoShout / Mean: 1.46835443  # 1.47
  tbl-items / S1DoShout / btype: "shout"
  tbl-items / S1DoShout / mode: "do"
  tbl-items / S1DoShout / r: 0.47914197  # 0.48
  tbl-items / S1DoShout / situ: "other"
  tbl-items / S1WantCurse / Mean: 2.12341772  # 2.12
  tbl-items / S1WantCurse / btype: "curse"
  tbl-items / S1WantCurse / mode: "want"
  tbl-items / S1WantCurse / r: 0.446059648  # 0.45
  tbl-items / S1WantCurse / situ: "other"
  tbl-items / S1WantScold / Mean: 1.93037975  # 1.93
  tbl-items / S1WantScold / btype: "scold"
  tbl-items / S1WantScold / mode: "want"
  tbl-items / S1WantScold / r: 0.511493307  # 0.51
  tbl-items / S1WantScold / situ: "other"
  tbl-items / S1WantShout / Mean: 1.71202532  # 1.71
  tbl-items / S1WantShout / btype: "shout"
  tbl-items / S1WantShout / mode: "want"
  tbl-items / S1WantShout / r: 0.468782011  # 0.47
  tbl-items / S1WantShout / situ: "other"
  tbl-items / S2DoCurse / Mean: 2.00316456  # 2.00
  tbl-items / S2DoCurse / btype: "curse"
  tbl-items / S2DoCurse / mode: "do"
  tbl-items / S2DoCurse / r: 0.512063797  # 0.51
  tbl-items / S2DoCurse / situ: "other"
  tbl-items / S2DoScold / Mean: 1.6835443  # 1.68
  tbl-items / S2DoScold / btype: "scold"
  tbl-items / S2DoScold / mode: "do"
  tbl-items / S2DoScold / r: 0.573158684  # 0.57
  tbl-items / S2DoScold / situ: "other"
  tbl-items / S2DoShout / Mean: 1.32594937  # 1.33
  tbl-items / S2DoShout / btype: "shout"
  tbl-items / S2DoShout / mode: "do"
  tbl-items / S2DoShout / r: 0.490533938  # 0.49
  tbl-items / S2DoShout / situ: "other"
  tbl-items / S2WantCurse / Mean: 2.22151899  # 2.22
  tbl-items / S2WantCurse / btype: "curse"
  tbl-items / S2WantCurse / mode: "want"
  tbl-items / S2WantCurse / r: 0.442590761  # 0.44
  tbl-items / S2WantCurse / situ: "other"
  tbl-items / S2WantScold / Mean: 1.95886076  # 1.96
  tbl-items / S2WantScold / btype: "scold"
  tbl-items / S2WantScold / mode: "want"
  tbl-items / S2WantScold / r: 0.475600111  # 0.48
  tbl-items / S2WantScold / situ: "other"
  tbl-items / S2WantShout / Mean: 1.73417722  # 1.73
  tbl-items / S2WantShout / btype: "shout"
  tbl-items / S2WantShout / mode: "want"
  tbl-items / S2WantShout / r: 0.50664769  # 0.51
  tbl-items / S2WantShout / situ: "other"
  tbl-items / S3DoCurse / Mean: 1.57594937  # 1.58
  tbl-items / S3DoCurse / btype: "curse"
  tbl-items / S3DoCurse / mode: "do"
  tbl-items / S3DoCurse / r: 0.437365071  # 0.44
  tbl-items / S3DoCurse / situ: "self"
  tbl-items / S3DoScold / Mean: 1.2943038  # 1.29
  tbl-items / S3DoScold / btype: "scold"
  tbl-items / S3DoScold / mode: "do"
  tbl-items / S3DoScold / r: 0.469571205  # 0.47
  tbl-items / S3DoScold / situ: "self"
  tbl-items / S3DoShout / Mean: 1.10443038  # 1.10
  tbl-items / S3DoShout / btype: "shout"
  tbl-items / S3DoShout / mode: "do"
  tbl-items / S3DoShout / r: 0.3344903  # 0.33
  tbl-items / S3DoShout / situ: "self"
  tbl-items / S3WantCurse / Mean: 1.81012658  # 1.81
  tbl-items / S3WantCurse / btype: "curse"
  tbl-items / S3WantCurse / mode: "want"
  tbl-items / S3WantCurse / r: 0.406810453  # 0.41
  tbl-items / S3WantCurse / situ: "self"
  tbl-items / S3WantScold / Mean: 1.46202532  # 1.46
  tbl-items / S3WantScold / btype: "scold"
  tbl-items / S3WantScold / mode: "want"
  tbl-items / S3WantScold / r: 0.476610623  # 0.48
  tbl-items / S3WantScold / situ: "self"
  tbl-items / S3WantShout / Mean: 1.28164557  # 1.28
  tbl-items / S3WantShout / btype: "shout"
  tbl-items / S3WantShout / mode: "want"
  tbl-items / S3WantShout / r: 0.417136313  # 0.42
  tbl-items / S3WantShout / situ: "self"
  tbl-items / S4DoCurse / Mean: 1.88291139  # 1.88
  tbl-items / S4DoCurse / btype: "curse"
  tbl-items / S4DoCurse / mode: "do"
  tbl-items / S4DoCurse / r: 0.455525422  # 0.46
  tbl-items / S4DoCurse / situ: "self"
  tbl-items / S4DoScold / Mean: 1.5664557  # 1.57
  tbl-items / S4DoScold / btype: "scold"
  tbl-items / S4DoScold / mode: "do"
  tbl-items / S4DoScold / r: 0.513379679  # 0.51
  tbl-items / S4DoScold / situ: "self"
  tbl-items / S4DoShout / Mean: 1.22468354  # 1.22
  tbl-items / S4DoShout / btype: "shout"
  tbl-items / S4DoShout / mode: "do"
  tbl-items / S4DoShout / r: 0.394110063  # 0.39
  tbl-items / S4DoShout / situ: "self"
  tbl-items / S4WantScold / Mean: 1.58860759  # 1.59
  tbl-items / S4WantScold / btype: "scold"
  tbl-items / S4WantScold / mode: "want"
  tbl-items / S4WantScold / r: 0.508687024  # 0.51
  tbl-items / S4WantScold / situ: "self"
  tbl-items / S4WantShout / Mean: 1.42405063  # 1.42
  tbl-items / S4WantShout / btype: "shout"
  tbl-items / S4WantShout / mode: "want"
  tbl-items / S4WantShout / r: 0.407859522  # 0.41
  tbl-items / S4WantShout / situ: "self"
  tbl-items / S4wantCurse / Mean: 1.9778481  # 1.98
  tbl-items / S4wantCurse / btype: "curse"
  tbl-items / S4wantCurse / mode: "want"
  tbl-items / S4wantCurse / r: 0.417467979  # 0.42
  tbl-items / S4wantCurse / situ: "self"
  tbl-models / Graded response / AIC: 12715.6351  # 12,716
  tbl-models / Graded response / BIC: 12986.0485  # 12,986
  "tbl-models / Graded response / Log-lik.": -6285.81753  # −6,286
  tbl-models / Graded response / Parameters: 72
  "tbl-models / Tree, a θ per node / AIC": 12365.9417  # 12,366
  "tbl-models / Tree, a θ per node / BIC": 12557.4845  # 12,557
  "tbl-models / Tree, a θ per node / Log-lik.": -6131.97085  # −6,132
  "tbl-models / Tree, a θ per node / Parameters": 51
  "tbl-models / Tree, one θ / AIC": 12774.8989  # 12,775
  "tbl-models / Tree, one θ / BIC": 12958.9303  # 12,959
  "tbl-models / Tree, one θ / Log-lik.": -6338.44947  # −6,338
  "tbl-models / Tree, one θ / Parameters": 49
  "tbl-thetas / The decision “step2” / From": 1.19625537  # 1.20
  "tbl-thetas / The decision “step2” / Reliability": 0.737446078  # 0.74
  "tbl-thetas / The decision “step2” / SD": 1.37310856  # 1.37
  "tbl-thetas / The decision “step2” / To": 1.54996174  # 1.55
  tbl-thetas / The trait / From: 1.25230233  # 1.25
  tbl-thetas / The trait / Reliability: 0.875752857  # 0.88
  tbl-thetas / The trait / SD: 1.3917647  # 1.39
  tbl-thetas / The trait / To: 1.53122707  # 1.53
  tbl-tree / step1 / Decisions: 7584
  tbl-tree / step1 / Passing means: "“perhaps” or “yes” rather than “no”"
  tbl-tree / step2 / Decisions: 3611
  tbl-tree / step2 / Passing means: "“yes” rather than “perhaps”"
shown:  # data: count, least, mean, greatest, and two sums that notice any one change
  fig-answers:
    text:
    - "S1DoCurse | S1DoScold | S1DoShout | S1WantCurse | S1WantScold | S1WantShout | S2DoCurse | S2DoScold | S2DoShout | S2WantCurse | S2WantScold | S2WantShout | S3DoCurse | S3DoScold | S3DoShout | S3WantCurse | S3WantScold | S3WantShout |"
    data:
    - x: [360, 0.0, 0.574, 1.0, -5.9052, -2.7232]
      y: [360, -0.4, 11.42, 23.4, -44.798, -101.696]
    words: "87a415eb"
    rest: "6d4196e1"
  fig-difficulties:
    text:
    - "Difficulty, with 95% interval | S1DoCurse | S1DoScold | S1DoShout | S1WantCurse | S1WantScold | S1WantShout | S2DoCurse | S2DoScold | S2DoShout | S2WantCurse | S2WantScold | S2WantShout | S3DoCurse | S3DoScold | S3DoShout | S3WantCurse |"
    data:
    - x: [144, -2.0933, 0.5664, 4.2588, -21.3105, 4.4465]
      y: [144, -0.15, 11.5, 23.15, -28.934, 23.926]
    words: "fef764cb"
    rest: "b394c7bc"
  tbl-correlations:
    rows: ["The trait and the decision “step2”"]
    columns: ["r", "From", "To"]
  tbl-items:
    rows: ["S1DoCurse", "S1DoScold", "S1DoShout", "S1WantCurse", "S1WantScold", "S1WantShout", "S2DoCurse", "S2DoScold", "S2DoShout", "S2WantCurse", "S2WantScold", "S2WantShout", "S3DoCurse", "S3DoScold", "S3DoShout", "S3WantCurse", "S3WantScold", "S3WantShout", "S4DoCurse", "S4DoScold", "S4DoShout", "S4WantScold", "S4WantShout", "S4wantCurse"]
    columns: ["btype", "situ", "mode", "Mean", "r"]
  tbl-models:
    rows: ["Tree, one θ", "Tree, a θ per node", "Graded response"]
    columns: ["Parameters", "Log-lik.", "AIC", "BIC"]
  tbl-thetas:
    rows: ["The trait", "The decision “step2”"]
    columns: ["SD", "From", "To", "Reliability"]
  tbl-tree:
    rows: ["step1", "step2"]
    columns: ["Passing means", "Decisions"]
runs:  # which computation was reviewed, and on what kind of machine
  fig-answers: 050528ede7 on 433105
  fig-difficulties: 71318415e0 on 433105
