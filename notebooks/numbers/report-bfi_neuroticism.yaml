# The reviewed values of this page. Written only by `irtbook accept`.
format: 3
values:
  adequate: 0.089  # 0.089
  all_marked: false
  alpha: 0.813825686  # 0.81
  anchors_differ: true
  any_against: false
  any_aside: false
  any_disordered: true
  any_dropped: false
  any_failures: false
  any_freed: true
  any_gaps: true
  any_marked: false
  any_notes: false
  any_remarks: false
  any_rest: true
  any_reversed: false
  any_ungrouped: false
  any_weak: false
  avoids_above: 20.8106629  # 20.8
  avoids_below: 11.8026321  # 11.8
  bic_agrees: true
  chose_gpcm_extreme: true
  chose_graded: false
  clear_aic: 10
  close: 0.05  # 0.05
  closest_pair: "N3 (“I have frequent mood swings”) and N4 (“I often feel blue”)"
  compared: "the graded response model, the generalised partial credit model, the tree model, the tree model with slopes and the generalised partial credit model with style"
  counts: false
  covered: 0.945591327  # 95%
  covers_all: false
  covers_none: false
  covers_some: true
  credit: "IPIP items answered in the SAPA project (Revelle, Wilt & Rosenthal 2010), as shipped with psych."
  credited: true
  dependence_chance: false
  dependence_found: true
  dependence_none: false
  dependence_untested: false
  dependent: "1 pair"
  description: "Statements about anger, low moods and panic, rated on six points."
  df: 239
  dif_items: 5
  dif_none: false
  dif_notable: true
  dif_slight: false
  dif_tested: "5 items"
  dif_untested: false
  dimensions: "1 dimension"
  dimensions_agree: true
  dimensions_fewer: false
  dimensions_more: false
  dimensions_none: false
  disordered: "N3, N4 and N5"
  favours_above: 23.0149047  # 23.0
  favours_below: 7.68042458  # 7.7
  fit_good: false
  fit_mixed: true
  fit_poor: false
  fit_undecided: false
  flagged: 0.0285714286  # 2.9%
  flagged_expected: true
  flagged_high: false
  flagged_raised: false
  flagged_untested: false
  for_groups: 0.7  # 0.70
  for_people: 0.9  # 0.90
  free_slopes: true
  gap: -0.241374713  # −0.24
  gap_group: "“Men”"
  gap_lower: -0.334589224  # −0.33
  gap_share: 0.0085  # 0.9%
  gap_trait: "the trait"
  gap_upper: -0.148160201  # −0.15
  grouping: "gender"
  groups: "“Women” and “Men”"
  groups_absent: false
  groups_compared: true
  groups_failed: false
  groups_few: false
  has_alpha: true
  has_gap: true
  intended_share: 0.57790167  # 58%
  invariance_tested: true
  is_c2: false
  is_tree: false
  items: 5
  kind_binary: false
  kind_marks: false
  kind_ratings: true
  labelled: false
  lacking: "119 answers"
  large: true
  lead_alone: false
  lead_clear: true
  lead_narrow: false
  lead_simpler: false
  level: 0.05  # 5%
  long: false
  many_gaps: true
  many_groups: false
  margin: 276
  matched: false
  metric_fails: false
  metric_holds: false
  metric_nearly: true
  metric_untested: false
  misfit_large: false
  misfit_none: false
  misfit_slight: true
  misfit_untested: false
  model: "generalised partial credit model with style"
  most_dif: "N5 (“I panic easily”)"
  next_share: 0.156194895  # 16%
  notable: "N5 (“I panic easily”)"
  notable_dif: 0.2  # 0.20
  own_tree: true
  p: "< .001"
  pairs: 10
  peak_above: false
  peak_below: false
  peak_far: false
  peak_near: true
  purified: true
  q3_benchmark: 0.2  # 0.20
  reference: "“Women”"
  rejected: true
  reliability: 0.777365091  # 0.78
  reliable_groups: true
  reliable_low: false
  reliable_people: false
  respondents: 2800
  rival: "graded response model"
  rmsea: 0.0317431609  # 0.032
  rmsea_adequate: false
  rmsea_close: true
  rmsea_lower: 0.0295549331  # 0.030
  rmsea_poor: false
  rmsea_rough: false
  rmsea_undecided: false
  rmsea_untested: false
  rmsea_upper: 0.0339601006  # 0.034
  rows: 2800
  scalar_fails: true
  scalar_holds: false
  scalar_nearly: false
  scales: "1 to 6"
  several_thetas: true
  shift: 0.0597968359  # 0.06
  shift_shows: true
  significant: 5
  small: false
  small_groups: false
  some_curves: false
  sparse: false
  srmsr: 0.0684824282  # 0.068
  srmsr_adequate: false
  srmsr_benchmark: 0.05  # 0.05
  srmsr_poor: true
  srmsr_rough: false
  srmsr_undecided: false
  srmsr_untested: false
  statistic: 902.010227  # 902.0
  style_found: true
  style_gain: 275.698257  # 276
  style_model: "generalised partial credit model with style"
  style_r: 0.144412176  # 0.14
  style_rival: "graded response model"
  style_strength: "weakly"
  style_tested: true
  style_trait: "the trait"
  styled: true
  subscales: false
  survey: false
  test: "M2"
  tested: "5 items"
  title: "Neuroticism, in five items"
  tried_3pl: false
  tried_gpcm_extreme: true
  weakest_item: "N5 (“I panic easily”)"
  weakest_r: 0.485825912  # 0.49
  worst: "N1 (“I get angry easily”)"
  worst_rmsea: 0.0166824335  # 0.017
  "tbl-dif / N1 / Adj. p": "< .001"
  tbl-dif / N1 / In SDs: 0.171700821  # 0.17
  tbl-dif / N1 / Signed: 0.269519294  # +0.27
  tbl-dif / N1 / Unsigned: 0.26967927  # 0.27
  tbl-dif / N1 / df: 7.0  # 7
  "tbl-dif / N1 / χ²": 41.0406855  # 41.0
  "tbl-dif / N2 / Adj. p": ".031"
  tbl-dif / N2 / In SDs: 0.163468666  # 0.16
  tbl-dif / N2 / Signed: 0.130993359  # +0.13
  tbl-dif / N2 / Unsigned: 0.249399078  # 0.25
  tbl-dif / N2 / df: 7.0  # 7
  "tbl-dif / N2 / χ²": 15.8788515  # 15.9
  "tbl-dif / N3 / Adj. p": ".031"
  tbl-dif / N3 / In SDs: 0.134648214  # 0.13
  tbl-dif / N3 / Signed: -0.119941017  # −0.12
  tbl-dif / N3 / Unsigned: 0.215789206  # 0.22
  tbl-dif / N3 / df: 7.0  # 7
  "tbl-dif / N3 / χ²": 15.436768  # 15.4
  "tbl-dif / N4 / Adj. p": "< .001"
  tbl-dif / N4 / In SDs: 0.177147805  # 0.18
  tbl-dif / N4 / Signed: 0.265991272  # +0.27
  tbl-dif / N4 / Unsigned: 0.278015963  # 0.28
  tbl-dif / N4 / df: 7.0  # 7
  "tbl-dif / N4 / χ²": 30.5094024  # 30.5
  "tbl-dif / N5 / Adj. p": "< .001"
  tbl-dif / N5 / In SDs: 0.291115009  # 0.29
  tbl-dif / N5 / Signed: -0.471127507  # −0.47
  tbl-dif / N5 / Unsigned: 0.471127515  # 0.47
  tbl-dif / N5 / df: 7.0  # 7
  "tbl-dif / N5 / χ²": 64.4734686  # 64.5
  tbl-errors / N1 / a: 0.103449556  # 0.10
  "tbl-errors / N1 / a: style": 0.16349632  # 0.16
  "tbl-errors / N1 / b: 2": 0.0724652386  # 0.07
  "tbl-errors / N1 / b: 3": 0.0495155278  # 0.05
  "tbl-errors / N1 / b: 4": 0.0495691087  # 0.05
  "tbl-errors / N1 / b: 5": 0.0547086045  # 0.05
  "tbl-errors / N1 / b: 6": 0.136065984  # 0.14
  tbl-errors / N2 / a: 0.0982859282  # 0.10
  "tbl-errors / N2 / a: style": 0.330530332  # 0.33
  "tbl-errors / N2 / b: 2": 0.140745818  # 0.14
  "tbl-errors / N2 / b: 3": 0.0547440632  # 0.05
  "tbl-errors / N2 / b: 4": 0.0546421604  # 0.05
  "tbl-errors / N2 / b: 5": 0.0489168594  # 0.05
  "tbl-errors / N2 / b: 6": 0.2422473  # 0.24
  tbl-errors / N3 / a: 0.0469064787  # 0.05
  "tbl-errors / N3 / a: style": 0.096863065  # 0.10
  "tbl-errors / N3 / b: 2": 0.100042121  # 0.10
  "tbl-errors / N3 / b: 3": 0.0872008521  # 0.09
  "tbl-errors / N3 / b: 4": 0.0864453655  # 0.09
  "tbl-errors / N3 / b: 5": 0.0782078599  # 0.08
  "tbl-errors / N3 / b: 6": 0.144054452  # 0.14
  tbl-errors / N4 / a: 0.028253029  # 0.03
  "tbl-errors / N4 / a: style": 0.0796947529  # 0.08
  "tbl-errors / N4 / b: 2": 0.147032349  # 0.15
  "tbl-errors / N4 / b: 3": 0.139618715  # 0.14
  "tbl-errors / N4 / b: 4": 0.13753046  # 0.14
  "tbl-errors / N4 / b: 5": 0.137205322  # 0.14
  "tbl-errors / N4 / b: 6": 0.199274699  # 0.20
  tbl-errors / N5 / a: 0.023345066  # 0.02
  "tbl-errors / N5 / a: style": 0.077236386  # 0.08
  "tbl-errors / N5 / b: 2": 0.155702605  # 0.16
  "tbl-errors / N5 / b: 3": 0.17650832  # 0.18
  "tbl-errors / N5 / b: 4": 0.171700278  # 0.17
  "tbl-errors / N5 / b: 5": 0.180354083  # 0.18
  "tbl-errors / N5 / b: 6": 0.240648389  # 0.24
  tbl-invariance / Configural / AIC: 43080.5171  # 43,081
  tbl-invariance / Configural / p: ""
  tbl-invariance / Metric / AIC: 43083.9361  # 43,084
  tbl-invariance / Metric / RMSEA: 0.0319304959  # 0.032
  tbl-invariance / Metric / df: 8.0  # 8
  tbl-invariance / Metric / p: ".013"
  "tbl-invariance / Metric / χ²": 19.4190336  # 19.4
  tbl-invariance / Scalar / AIC: 43194.244  # 43,194
  tbl-invariance / Scalar / RMSEA: 0.0643428145  # 0.064
  tbl-invariance / Scalar / df: 23.0  # 23
  tbl-invariance / Scalar / p: "< .001"
  "tbl-invariance / Scalar / χ²": 156.307928  # 156.3
  "tbl-item-fit / N1 / Adj. p": ".001"
  tbl-item-fit / N1 / RMSEA: 0.0166824335  # 0.017
  "tbl-item-fit / N1 / S-X²": 102.825246  # 102.8
  tbl-item-fit / N1 / df: 58.0  # 58
  "tbl-item-fit / N2 / Adj. p": ".003"
  tbl-item-fit / N2 / RMSEA: 0.0152276597  # 0.015
  "tbl-item-fit / N2 / S-X²": 97.0058611  # 97.0
  tbl-item-fit / N2 / df: 59.0  # 59
  "tbl-item-fit / N3 / Adj. p": ".023"
  tbl-item-fit / N3 / RMSEA: 0.0116970739  # 0.012
  "tbl-item-fit / N3 / S-X²": 88.4133407  # 88.4
  tbl-item-fit / N3 / df: 64.0  # 64
  "tbl-item-fit / N4 / Adj. p": ".005"
  tbl-item-fit / N4 / RMSEA: 0.013769963  # 0.014
  "tbl-item-fit / N4 / S-X²": 109.720629  # 109.7
  tbl-item-fit / N4 / df: 72.0  # 72
  "tbl-item-fit / N5 / Adj. p": ".023"
  tbl-item-fit / N5 / RMSEA: 0.0114571897  # 0.011
  "tbl-item-fit / N5 / S-X²": 99.5435395  # 99.5
  tbl-item-fit / N5 / df: 73.0  # 73
  tbl-items / N1 / Answers: 2778
  tbl-items / N1 / Mean: 2.92908567  # 2.93
  tbl-items / N1 / Wording: "I get angry easily."
  tbl-items / N1 / r: 0.669668971  # 0.67
  tbl-items / N2 / Answers: 2779
  tbl-items / N2 / Mean: 3.5077366  # 3.51
  tbl-items / N2 / Wording: "I get irritated easily."
  tbl-items / N2 / r: 0.653295266  # 0.65
  tbl-items / N3 / Answers: 2789
  tbl-items / N3 / Mean: 3.21656508  # 3.22
  tbl-items / N3 / Wording: "I have frequent mood swings."
  tbl-items / N3 / r: 0.675331771  # 0.68
  tbl-items / N4 / Answers: 2764
  tbl-items / N4 / Mean: 3.18560058  # 3.19
  tbl-items / N4 / Wording: "I often feel blue."
  tbl-items / N4 / r: 0.541311399  # 0.54
  tbl-items / N5 / Answers: 2771
  tbl-items / N5 / Mean: 2.96968603  # 2.97
  tbl-items / N5 / Wording: "I panic easily."
  tbl-items / N5 / r: 0.485825912  # 0.49
  tbl-means / Men / Allowing for DIF: -0.241374713  # −0.24
  tbl-means / Men / Equal items: -0.181577877  # −0.18
  tbl-means / Men / Its SE: 0.047559298  # 0.05
  tbl-means / Men / People: 919
  tbl-means / Men / SE: 0.0454638978  # 0.05
  tbl-means / Women / Allowing for DIF: 0.0  # 0.00
  tbl-means / Women / Equal items: 0.0  # 0.00
  tbl-means / Women / People: 1881
  tbl-models / Generalised partial credit / AIC: 43809.1922  # 43,809
  tbl-models / Generalised partial credit / AIC behind: 582.133867  # 582
  tbl-models / Generalised partial credit / BIC: 43987.3135  # 43,987
  "tbl-models / Generalised partial credit / Log-lik.": -21874.5961  # −21,875
  tbl-models / Generalised partial credit / Parameters: 30
  tbl-models / Generalised partial credit with style / AIC: 43227.0583  # 43,227
  tbl-models / Generalised partial credit with style / AIC behind: 0.0  # 0
  tbl-models / Generalised partial credit with style / BIC: 43440.8038  # 43,441
  "tbl-models / Generalised partial credit with style / Log-lik.": -21577.5292  # −21,578
  tbl-models / Generalised partial credit with style / Parameters: 36
  tbl-models / Graded response / AIC: 43502.7566  # 43,503
  tbl-models / Graded response / AIC behind: 275.698257  # 276
  tbl-models / Graded response / BIC: 43680.8778  # 43,681
  "tbl-models / Graded response / Log-lik.": -21721.3783  # −21,721
  tbl-models / Graded response / Parameters: 30
  tbl-models / Tree / AIC: 44907.4404  # 44,907
  tbl-models / Tree / AIC behind: 1680.38208  # 1,680
  tbl-models / Tree / BIC: 45032.1253  # 45,032
  "tbl-models / Tree / Log-lik.": -22432.7202  # −22,433
  tbl-models / Tree / Parameters: 21
  tbl-models / Tree with slopes / AIC: 44599.1511  # 44,599
  tbl-models / Tree with slopes / AIC behind: 1372.09275  # 1,372
  tbl-models / Tree with slopes / BIC: 44795.0845  # 44,795
  "tbl-models / Tree with slopes / Log-lik.": -22266.5755  # −22,267
  tbl-models / Tree with slopes / Parameters: 33
  tbl-pairs / N3 and N4 / Above expected: 0.248205149  # 0.25
  tbl-pairs / N3 and N4 / Q3: 0.118561689  # 0.12
  tbl-parameters / N1 / a: 1.60022582  # 1.60
  "tbl-parameters / N1 / a: style": 2.2385418  # 2.24
  "tbl-parameters / N1 / b: 2": -0.782491593  # −0.78
  "tbl-parameters / N1 / b: 3": 0.0121006045  # 0.01
  "tbl-parameters / N1 / b: 4": 0.155247834  # 0.16
  "tbl-parameters / N1 / b: 5": 1.04377588  # 1.04
  "tbl-parameters / N1 / b: 6": 2.36368578  # 2.36
  tbl-parameters / N2 / a: 1.49124412  # 1.49
  "tbl-parameters / N2 / a: style": 2.92821496  # 2.93
  "tbl-parameters / N2 / b: 2": -1.83272212  # −1.83
  "tbl-parameters / N2 / b: 3": -0.400361215  # −0.40
  "tbl-parameters / N2 / b: 4": -0.402663909  # −0.40
  "tbl-parameters / N2 / b: 5": 0.724064425  # 0.72
  "tbl-parameters / N2 / b: 6": 2.47161288  # 2.47
  tbl-parameters / N3 / a: 0.876095448  # 0.88
  "tbl-parameters / N3 / a: style": 1.24184301  # 1.24
  "tbl-parameters / N3 / b: 2": -1.11519075  # −1.12
  "tbl-parameters / N3 / b: 3": 0.299271325  # 0.30
  "tbl-parameters / N3 / b: 4": -0.449344081  # −0.45
  "tbl-parameters / N3 / b: 5": 0.871812211  # 0.87
  "tbl-parameters / N3 / b: 6": 2.15969414  # 2.16
  tbl-parameters / N4 / a: 0.51073275  # 0.51
  "tbl-parameters / N4 / a: style": 0.82491762  # 0.82
  "tbl-parameters / N4 / b: 2": -1.3380376  # −1.34
  "tbl-parameters / N4 / b: 3": 0.698045452  # 0.70
  "tbl-parameters / N4 / b: 4": -0.724910324  # −0.72
  "tbl-parameters / N4 / b: 5": 1.36045161  # 1.36
  "tbl-parameters / N4 / b: 6": 2.15812921  # 2.16
  tbl-parameters / N5 / a: 0.413433118  # 0.41
  "tbl-parameters / N5 / a: style": 0.858830214  # 0.86
  "tbl-parameters / N5 / b: 2": -0.567701415  # −0.57
  "tbl-parameters / N5 / b: 3": 1.14414197  # 1.14
  "tbl-parameters / N5 / b: 4": -0.552934161  # −0.55
  "tbl-parameters / N5 / b: 5": 1.50050158  # 1.50
  "tbl-parameters / N5 / b: 6": 2.09323258  # 2.09
  tbl-reliability / The trait / Alpha: 0.813825686  # 0.81
  tbl-reliability / The trait / Covered: 0.945591327  # 95%
  tbl-reliability / The trait / From: 0.802601537  # 0.80
  tbl-reliability / The trait / Model: 0.777365091  # 0.78
  tbl-reliability / The trait / Omega: 0.817517762  # 0.82
  tbl-reliability / The trait / To: 0.824597847  # 0.82
  tbl-thetas / Choosing the ends / Reliability: 0.508104282  # 0.51
  tbl-thetas / Choosing the ends / r with the trait: 0.144412176  # 0.14
  tbl-thetas / The trait / Reliability: 0.777365091  # 0.78
shown:  # data: count, least, mean, greatest, and two sums that notice any one change
  fig-answers:
    text:
    - "N1 | N2 | N3 | N4 | N5 | 1 | 2 | 3 | 4 | 5 | 6"
    data:
    - x: [150, 0.0, 0.5397, 1.0, -1.1837, 0.6519]
      y: [150, -0.4, 1.92, 4.4, -12.0264, -18.82]
  fig-curves:
    text:
    - "N1 | 0 | 1"
    - "N2"
    - "N3 | −2 | 0 | 2"
    - "N4 | −2 | 0 | 2 | 0 | 1"
    - "N5 | −2 | 0 | 2"
    - "Trait, in SDs from the mean | Probability | 1 | 2 | 3 | 4 | 5 | 6"
    data:
    - x: [246, -3.0, 0.0, 3.0, 1.4434, -22.2855]
      y: [246, 0.0, 0.16667, 0.97182, -0.77967, 9.19536]
    - x: [246, -3.0, 0.0, 3.0, 1.4434, -22.2855]
      y: [246, 0.0, 0.16667, 0.8481, -0.0138, 6.31669]
    - x: [246, -3.0, 0.0, 3.0, 1.4434, -22.2855]
      y: [246, 0.0, 0.16667, 0.83081, 0.07627, 7.45315]
    - x: [246, -3.0, 0.0, 3.0, 1.4434, -22.2855]
      y: [246, 0.0001, 0.16667, 0.65996, -0.00825, 5.59681]
    - x: [246, -3.0, 0.0, 3.0, 1.4434, -22.2855]
      y: [246, 0.00031, 0.16667, 0.68496, -0.12237, 5.79826]
  fig-information:
    text:
    - "Trait, in SDs from the mean | Information | Information | Reliability 0.70"
    data:
    - x: [71, -3.5, 0.0, 3.5, 15.9075, -18.9327]
      y: [73, 0.4288, 3.1727, 6.8727, -1.1536, -50.79]
  fig-parallel:
    text:
    - "Component | Eigenvalue | Observed | By chance (95th percentile)"
    data:
    - x: [11, 1.0, 2.8182, 5.0, 1.0065, -0.8945]
      y: [11, 0.3018, 1.1771, 2.8592, 1.7984, 0.963]
  fig-style:
    text:
    - "Trait, in SDs from the mean | −2 | −1 | 0 | 1 | 2 | Expected sum score | Favours the ends | Avoids the ends"
    data:
    - x: [42, -2.0, 0.0, 2.0, -7.3411, 0.5518]
      y: [42, 6.048, 15.849, 27.282, -34.801, -8.457]
  fig-wright:
    text:
    - "People"
    - "Trait (θ) | N2 | N3 | N4 | N1 | N5 | to 2 | to 3 | to 4 | to 5 | to 6"
    data:
    - x: [903, -3.2, -0.0035, 3.2, 1.6008, 68.7823]
      y: [903, 0.0, 0.25903, 0.99994, -2.46981, -15.28799]
    - x: [35, -1.8327, 0.4714, 2.4716, 0.0815, -9.7607]
      y: [35, 0.0, 2.0, 4.0, 7.3099, -4.3413]
  tbl-dif:
    rows: ["N1", "N2", "N3", "N4", "N5"]
    columns: ["χ²", "df", "Adj. p", "Signed", "Unsigned", "In SDs"]
  tbl-errors:
    rows: ["N1", "N2", "N3", "N4", "N5"]
    columns: ["a", "a: style", "b: 2", "b: 3", "b: 4", "b: 5", "b: 6"]
  tbl-invariance:
    rows: ["Configural", "Metric", "Scalar"]
    columns: ["AIC", "χ²", "df", "p", "RMSEA"]
  tbl-item-fit:
    rows: ["N1", "N2", "N3", "N4", "N5"]
    columns: ["S-X²", "df", "Adj. p", "RMSEA"]
  tbl-items:
    rows: ["N1", "N2", "N3", "N4", "N5"]
    columns: ["Wording", "Answers", "Mean", "r"]
  tbl-means:
    rows: ["Women", "Men"]
    columns: ["People", "Equal items", "SE", "Allowing for DIF", "Its SE"]
  tbl-models:
    rows: ["Generalised partial credit with style", "Graded response", "Generalised partial credit", "Tree with slopes", "Tree"]
    columns: ["Parameters", "Log-lik.", "AIC", "BIC", "AIC behind"]
  tbl-pairs:
    rows: ["N3 and N4"]
    columns: ["Q3", "Above expected"]
  tbl-parameters:
    rows: ["N1", "N2", "N3", "N4", "N5"]
    columns: ["a", "a: style", "b: 2", "b: 3", "b: 4", "b: 5", "b: 6"]
  tbl-reliability:
    rows: ["The trait"]
    columns: ["Model", "Alpha", "From", "To", "Omega", "Covered"]
  tbl-thetas:
    rows: ["The trait", "Choosing the ends"]
    columns: ["Reliability", "r with the trait"]
runs:  # which computation was reviewed, and on what kind of machine
  fig-answers: 2b688bfaa4 on 433105
  fig-curves: ac8819d80a on 433105
  fig-information: 047acd5376 on 433105
  fig-parallel: d42222fd6b on 433105
  fig-style: 4f42f7e897 on 433105
  fig-wright: 83a953fa48 on 433105
