# The reviewed values of this page. Written only by `irtbook accept`.
format: 3
values:
  at_ease: 0.207591517  # 0.21
  band_best: 0.824725166  # 0.82
  band_quickest: 0.625937472  # 0.63
  band_slowest: 0.509369595  # 0.51
  everyone: 19718
  extreme_most_dif: 0.0580538169  # 0.06
  extreme_travels: 0.624460599  # 0.62
  freed_gap: 0.303973964  # 0.30
  freed_margin: 0.145908629  # 0.15
  heldout_gain: 0.015410985  # 0.015
  heldout_se: 0.00192059434  # 0.002
  ignored_error: {value: 0.433422536, mcse: 0.0043}  # 0.43
  india: 1463
  india_ends: 0.449760766  # 45%
  insult: 0.416513971  # 0.42
  known: 8
  lead_left: 615.034427  # 615
  method_gap: 236.95801  # 237
  node_error: {value: -0.0019134807, mcse: 0.0039}  # 0.00
  open_side: 0.621255797  # 0.62
  pcm_loglik: -41938.7927  # −41,939
  philippines: 649
  philippines_ends: 0.344530046  # 34%
  quickest_r: 0.842897508  # 0.84
  quickest_share: 0.00895589872  # 0.9%
  replicates: 25
  reward_ignored: 0.990073305  # 0.99
  reward_related: 0.0789960141  # +0.08
  reward_unrelated: 0.849988713  # +0.85
  rival_aic: 81537.545  # 81,538
  rival_lead: 823.202991  # 823
  sequential_loglik: -41759.6571  # −41,760
  shift: 0.5  # 0.5
  shortest: 0.507  # 0.5
  side_travels: 0.402430919  # 0.40
  simulated: 1000
  slope_gain: 208.168564  # 208
  step_parameters: 41
  style_gain: 2253.31702  # 2,253
  styles_high: 0.708630753  # 0.71
  styles_low: 0.603007259  # 0.60
  tree_lead: 881.206061  # 881
  unfair: {value: -0.558524548, mcse: 0.027}  # −0.6
  unknown: 7
  "tbl-countries / GPCM with style, trait / Difference": 0.10640485  # +0.11
  "tbl-countries / GPCM with style, trait / Margin": 0.123656918  # 0.12
  "tbl-countries / GPCM, trait / Difference": -0.211049555  # −0.21
  "tbl-countries / GPCM, trait / Margin": 0.10546956  # 0.11
  tbl-countries / Sum score / Difference: -0.144434564  # −0.14
  tbl-countries / Sum score / Margin: 0.0924396978  # 0.09
  "tbl-countries / Tree, content / Difference": 0.0556829647  # +0.06
  "tbl-countries / Tree, content / Margin": 0.125275874  # 0.13
  "tbl-countries / Tree, extreme / Difference": -0.385829084  # −0.39
  "tbl-countries / Tree, extreme / Margin": 0.107449561  # 0.11
  "tbl-countries / Tree, side / Difference": -0.422481721  # −0.42
  "tbl-countries / Tree, side / Margin": 0.123774287  # 0.12
  tbl-cuts / 1 s / Fast answers: 0.00895589872  # 0.9%
  tbl-cuts / 1 s / From: 0.724269694  # 0.72
  tbl-cuts / 1 s / Slow with fast: 0.842897508  # 0.84
  tbl-cuts / 1 s / Speed with trait: -0.0411979353  # −0.04
  tbl-cuts / 1 s / To: 0.930331849  # 0.93
  "tbl-cuts / 1.5 s / Fast answers": 0.0504486644  # 5.0%
  "tbl-cuts / 1.5 s / From": 0.926629823  # 0.93
  "tbl-cuts / 1.5 s / Slow with fast": 0.983378362  # 0.98
  "tbl-cuts / 1.5 s / Speed with trait": -0.0228576656  # −0.02
  "tbl-cuts / 1.5 s / To": 1.0  # 1.00
  tbl-cuts / 2 s / Fast answers: 0.212089594  # 21.2%
  tbl-cuts / 2 s / From: 0.964768561  # 0.96
  tbl-cuts / 2 s / Slow with fast: 0.992108203  # 0.99
  tbl-cuts / 2 s / Speed with trait: -0.0537728031  # −0.05
  tbl-cuts / 2 s / To: 1.0  # 1.00
  tbl-cuts / 3 s / Fast answers: 0.563612966  # 56.4%
  tbl-cuts / 3 s / From: 0.952299208  # 0.95
  tbl-cuts / 3 s / Slow with fast: 0.977732317  # 0.98
  tbl-cuts / 3 s / Speed with trait: -0.0826803556  # −0.08
  tbl-cuts / 3 s / To: 0.99365128  # 0.99
  tbl-invariance / Direction / RMSEA: 0.113762684  # 0.114
  tbl-invariance / Direction / df: 9
  "tbl-invariance / Direction / χ²": 132.000277  # 132.0
  tbl-invariance / Extreme / RMSEA: 0.0731541605  # 0.073
  tbl-invariance / Extreme / df: 9
  "tbl-invariance / Extreme / χ²": 59.8609526  # 59.9
  tbl-invariance / Side / RMSEA: 0.0147401634  # 0.015
  tbl-invariance / Side / df: 9
  "tbl-invariance / Side / χ²": 11.064957  # 11.1
  tbl-mistaken / Ends are harder to choose / Difference: {value: -0.0158286587, mcse: 0.022}  # 0.0
  tbl-mistaken / Ends are harder to choose / MC error: 0.0224841947  # 0.02
  tbl-mistaken / Items are harder to agree with / Difference: {value: -0.514840503, mcse: 0.026}  # −0.5
  tbl-mistaken / Items are harder to agree with / MC error: 0.0260705508  # 0.03
  tbl-rivals / GPCM / AIC: 83790.8621  # 83,791
  tbl-rivals / GPCM / BIC: 84091.1804  # 84,091
  tbl-rivals / GPCM / Log-likelihood: -41845.431  # −41,845
  tbl-rivals / GPCM / Parameters: 50
  tbl-rivals / GPCM with style / AIC: 81537.545  # 81,538
  tbl-rivals / GPCM with style / BIC: 81903.9335  # 81,904
  tbl-rivals / GPCM with style / Log-likelihood: -40707.7725  # −40,708
  tbl-rivals / GPCM with style / Parameters: 61
  tbl-rivals / Graded / AIC: 83241.9541  # 83,242
  tbl-rivals / Graded / BIC: 83542.2725  # 83,542
  tbl-rivals / Graded / Log-likelihood: -41570.977  # −41,571
  tbl-rivals / Graded / Parameters: 50
  tbl-rivals / Tree / AIC: 82360.748  # 82,361
  tbl-rivals / Tree / BIC: 82576.9773  # 82,577
  tbl-rivals / Tree / Log-likelihood: -41144.374  # −41,144
  tbl-rivals / Tree / Parameters: 36
  tbl-rivals / Tree with slopes / AIC: 82152.5795  # 82,153
  tbl-rivals / Tree with slopes / BIC: 82530.9806  # 82,531
  tbl-rivals / Tree with slopes / Log-likelihood: -41013.2897  # −41,013
  tbl-rivals / Tree with slopes / Parameters: 63
  tbl-tactics / Gets them wrong / Ignored: 0.13738891  # +0.14
  tbl-tactics / Gets them wrong / Incorrect: 0.485453181  # +0.49
  "tbl-tactics / Gets them wrong / Node, related": 0.364296471  # +0.36
  "tbl-tactics / Gets them wrong / Node, unrelated": 0.134678547  # +0.13
  tbl-tactics / Skips them / Ignored: 1.12746221  # +1.13
  tbl-tactics / Skips them / Incorrect: 0.485453181  # +0.49
  "tbl-tactics / Skips them / Node, related": 0.443292485  # +0.44
  "tbl-tactics / Skips them / Node, unrelated": 0.98466726  # +0.98
  tbl-traits / Agreeableness / Direction with extreme: 0.379603821  # 0.38
  tbl-traits / Agreeableness / Mean rating: 3.8445532  # 3.84
  tbl-traits / Agreeableness / Side with direction: 0.501320807  # 0.50
  tbl-traits / Agreeableness / Side with extreme: 0.708630753  # 0.71
  tbl-traits / Conscientiousness / Direction with extreme: 0.190427226  # 0.19
  tbl-traits / Conscientiousness / Mean rating: 3.34734253  # 3.35
  tbl-traits / Conscientiousness / Side with direction: 0.297630026  # 0.30
  tbl-traits / Conscientiousness / Side with extreme: 0.603007259  # 0.60
  tbl-traits / Extraversion / Direction with extreme: -0.0578715138  # −0.06
  tbl-traits / Extraversion / Mean rating: 3.01132975  # 3.01
  tbl-traits / Extraversion / Side with direction: -0.0113318644  # −0.01
  tbl-traits / Extraversion / Side with extreme: 0.667014846  # 0.67
  tbl-traits / Neuroticism / Direction with extreme: 0.0808681018  # 0.08
  tbl-traits / Neuroticism / Mean rating: 3.09711431  # 3.10
  tbl-traits / Neuroticism / Side with direction: 0.0479746356  # 0.05
  tbl-traits / Neuroticism / Side with extreme: 0.650724746  # 0.65
  tbl-traits / Openness / Direction with extreme: 0.408790372  # 0.41
  tbl-traits / Openness / Mean rating: 3.90881935  # 3.91
  tbl-traits / Openness / Side with direction: 0.621255797  # 0.62
  tbl-traits / Openness / Side with extreme: 0.697973905  # 0.70
  tbl-travel / Content scores / Highest: 0.305937705  # 0.31
  tbl-travel / Content scores / Lowest: -0.243009988  # −0.24
  tbl-travel / Content scores / Mean: 0.0186333866  # 0.02
  tbl-travel / Extreme scores / Highest: 0.483996374  # 0.48
  tbl-travel / Extreme scores / Lowest: 0.354147676  # 0.35
  tbl-travel / Extreme scores / Mean: 0.405803287  # 0.41
  "tbl-travel / Extreme θs / Highest": 0.720680301  # 0.72
  "tbl-travel / Extreme θs / Lowest": 0.557378851  # 0.56
  "tbl-travel / Extreme θs / Mean": 0.624460599  # 0.62
  tbl-travel / Side scores / Highest: 0.319866062  # 0.32
  tbl-travel / Side scores / Lowest: 0.174189507  # 0.17
  tbl-travel / Side scores / Mean: 0.253280145  # 0.25
  "tbl-travel / Side θs / Highest": 0.521521856  # 0.52
  "tbl-travel / Side θs / Lowest": 0.269440003  # 0.27
  "tbl-travel / Side θs / Mean": 0.402430919  # 0.40
shown:  # data: count, least, mean, greatest, and two sums that notice any one change
  fig-adjacent:
    text:
    - "θ | Log-odds of 3 against 2 | Partial credit | Linear tree"
    data:
    - x: [162, -4.0, 0.0, 4.0, -1.6448, -3.7718]
      y: [162, -3.511, 0.0119, 4.5, 4.0907, 6.8597]
  fig-bands:
    text:
    - "Seconds | < 1 | 1–1.5 | 1.5–2 | 2–3 | 3–5 | ≥ 5 | Correlation"
    data:
    - x: [30, -0.4, 2.42, 5.4, -2.9874, -21.3655]
      y: [30, 0.0, 0.26588, 0.82473, -3.98614, 0.92937]
  tbl-countries:
    rows: ["Sum score", "GPCM, trait", "Tree, content", "Tree, side", "Tree, extreme", "GPCM with style, trait"]
    columns: ["Difference", "Margin"]
  tbl-cuts:
    rows: ["1 s", "1.5 s", "2 s", "3 s"]
    columns: ["Fast answers", "Speed with trait", "Slow with fast", "From", "To"]
  tbl-invariance:
    rows: ["Side", "Direction", "Extreme"]
    columns: ["χ²", "df", "RMSEA"]
  tbl-mistaken:
    rows: ["Ends are harder to choose", "Items are harder to agree with"]
    columns: ["Difference", "MC error"]
  tbl-rivals:
    rows: ["GPCM", "Graded", "Tree", "Tree with slopes", "GPCM with style"]
    columns: ["Parameters", "Log-likelihood", "AIC", "BIC"]
  tbl-tactics:
    rows: ["Gets them wrong", "Skips them"]
    columns: ["Incorrect", "Ignored", "Node, related", "Node, unrelated"]
  tbl-traits:
    rows: ["Conscientiousness", "Extraversion", "Neuroticism", "Agreeableness", "Openness"]
    columns: ["Side with direction", "Side with extreme", "Direction with extreme", "Mean rating"]
  tbl-travel:
    rows: ["Content scores", "Side scores", "Extreme scores", "Side θs", "Extreme θs"]
    columns: ["Lowest", "Mean", "Highest"]
runs:  # which computation was reviewed, and on what kind of machine
  fig-adjacent: abf6f315d8 on 433105
  fig-bands: 37dfedc56e on 433105
  ignored_error: 0655c88591 on 433105
  node_error: f401d91991 on 433105
  tbl-mistaken: c10f221ad0 on 433105
  tbl-rivals: da51f8e647 on 433105
  tbl-tactics: 5f20e9f2db on 433105
  unfair: bb4620ac5e on 433105
