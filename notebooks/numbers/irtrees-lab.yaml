# The reviewed values of this page. Written only by `irtbook accept`.
format: 3
values:
  agreement: 0.734357257  # 0.73
  all_items: 50
  apart_lead: 22150.3817  # 22,150
  both_kinds: 4668
  complete: 19718
  cut: 2
  dimensions: 7
  exact_loglik: -41144.374  # −41,144.4
  exact_side_extreme: 0.64385712  # 0.64
  extra: 5
  folds: 5
  full_side_extreme: 0.603007259  # 0.60
  gpcm_aic: 81537.545  # 81,538
  graded_aic: 83241.9541  # 83,242
  imv_categories: 0.0218739041  # 2.2%
  imv_graded: 0.214290716  # 21%
  imv_thresholds: 0.00436714716  # 0.4%
  joint_reliability: 0.89287778  # 0.89
  joint_styles: 0.54005646  # 0.54
  median_seconds: 2.774  # 2.77
  method_gap: 118.479005  # 118.5
  middle_fast: 0.0817481141  # 8.2%
  middle_slow: 0.156528648  # 15.7%
  n: 3000
  n_high: 825
  n_low: 785
  one_theta_aic: 85699.2861  # 85,699
  quick_aic: 82597.706  # 82,598
  quick_aic_one: 85738.2897  # 85,738
  quick_direction_extreme: 0.240705558  # 0.24
  quick_loglik: -41262.853  # −41,262.9
  quick_sd_direction: 1.74978269  # 1.75
  quick_sd_extreme: 1.23659125  # 1.24
  quick_sd_side: 0.779314449  # 0.78
  quick_side_direction: 0.326609476  # 0.33
  quick_side_extreme: 0.679593439  # 0.68
  quickest: 1.826  # 1.8
  r_C10: 0.330269966  # 0.33
  r_C2: -0.260101982  # −0.26
  r_C3: 0.29984182  # 0.30
  r_C4: -0.348249839  # −0.35
  r_C5: 0.389273442  # 0.39
  r_C6: -0.310458834  # −0.31
  r_C7: 0.309466955  # 0.31
  r_C8: -0.317420429  # −0.32
  r_C9: 0.426953557  # 0.43
  r_high: 0.877173294  # 0.88
  r_low: -0.547885823  # −0.55
  r_sum: 0.953355603  # 0.95
  rows_direction: 22762
  rows_extreme: 22762
  rows_side: 30000
  share_1: 0.0947333333  # 9.5%
  share_2: 0.163866667  # 0.164
  share_3: 0.241266667  # 0.241
  share_4: 0.281933333  # 28.2%
  share_5: 0.2182  # 0.218
  share_fast: 0.212089594  # 21%
  shared_extreme: 0.570388542  # 57%
  shared_side: 0.433458748  # 43%
  slowest: 6.921  # 6.9
  speed_exact_r: -0.0518016511  # −0.052
  speed_exact_sd_fast: 1.46760967  # 1.47
  speed_exact_sd_trait: 1.85673859  # 1.86
  speed_items: 8
  speed_quick_r: -0.0574028614  # −0.057
  speed_quick_sd_fast: 1.40127764  # 1.40
  speed_quick_sd_trait: 1.76721604  # 1.77
  timed_items: 91
  timed_n: 7188
  tree_aic: 82360.748  # 82,361
  tree_gain: 0.0259283445  # 0.026
  tree_gain_se: 0.00391436729  # 0.004
  typical: 3.193  # 3.2
  with_content: 0.172470279  # 0.17
  "tbl-imv / GPCM with style / IMV, categories": 0.0318148317  # 0.032
  "tbl-imv / GPCM with style / IMV, thresholds": 0.00952207464  # 0.010
  tbl-imv / GPCM with style / Log score: -1.30407472  # −1.304
  "tbl-imv / Graded / IMV, categories": 0.0  # 0.000
  "tbl-imv / Graded / IMV, thresholds": 0.0  # 0.000
  tbl-imv / Graded / Log score: -1.34541405  # −1.345
  "tbl-imv / Tree, a θ per node / IMV, categories": 0.0218739041  # 0.022
  "tbl-imv / Tree, a θ per node / IMV, thresholds": 0.00436714716  # 0.004
  "tbl-imv / Tree, a θ per node / Log score": -1.31948571  # −1.319
  "tbl-imv / Tree, one θ / IMV, categories": -0.0458684983  # −0.046
  "tbl-imv / Tree, one θ / IMV, thresholds": -0.0300816639  # −0.030
  "tbl-imv / Tree, one θ / Log score": -1.39863307  # −1.399
  tbl-joint / Agreeableness / Extreme: -0.0327571633  # −0.03
  tbl-joint / Agreeableness / Side: 0.0012909115  # 0.00
  tbl-joint / Conscientiousness / Extreme: 0.0432170512  # 0.04
  tbl-joint / Conscientiousness / Side: 0.061369662  # 0.06
  tbl-joint / Extraversion / Extreme: 0.0600156206  # 0.06
  tbl-joint / Extraversion / Side: 0.130085183  # 0.13
  tbl-joint / Neuroticism / Extreme: 0.0196071202  # 0.02
  tbl-joint / Neuroticism / Side: -0.106248302  # −0.11
  tbl-joint / Openness / Extreme: 0.00561773175  # 0.01
  tbl-joint / Openness / Side: 0.172470279  # 0.17
  "tbl-quick / A θ per node / AIC": 82597.706  # 82,598
  "tbl-quick / A θ per node / Log-likelihood": -41262.853  # −41,263
  "tbl-quick / A θ per node / Parameters": 36
  "tbl-quick / One θ / AIC": 85738.2897  # 85,738
  "tbl-quick / One θ / Log-likelihood": -42838.1449  # −42,838
  "tbl-quick / One θ / Parameters": 31
  "tbl-recoded / First, C1 / Answer": 3.0  # 3
  "tbl-recoded / First, C1 / Side": 0.0  # 0
  "tbl-recoded / First, C2 / Answer": 5.0  # 5
  "tbl-recoded / First, C2 / Direction": 1.0  # 1
  "tbl-recoded / First, C2 / Extreme": 1.0  # 1
  "tbl-recoded / First, C2 / Side": 1.0  # 1
  "tbl-recoded / Second, C1 / Answer": 4.0  # 4
  "tbl-recoded / Second, C1 / Direction": 1.0  # 1
  "tbl-recoded / Second, C1 / Extreme": 0.0  # 0
  "tbl-recoded / Second, C1 / Side": 1.0  # 1
  "tbl-recoded / Second, C2 / Answer": 4.0  # 4
  "tbl-recoded / Second, C2 / Direction": 1.0  # 1
  "tbl-recoded / Second, C2 / Extreme": 0.0  # 0
  "tbl-recoded / Second, C2 / Side": 1.0  # 1
  "tbl-recoded / Third, C1 / Answer": 1.0  # 1
  "tbl-recoded / Third, C1 / Direction": 0.0  # 0
  "tbl-recoded / Third, C1 / Extreme": 1.0  # 1
  "tbl-recoded / Third, C1 / Side": 1.0  # 1
  "tbl-recoded / Third, C2 / Answer": 2.0  # 2
  "tbl-recoded / Third, C2 / Direction": 0.0  # 0
  "tbl-recoded / Third, C2 / Extreme": 0.0  # 0
  "tbl-recoded / Third, C2 / Side": 1.0  # 1
  tbl-rivals / GPCM with style / AIC: 81537.545  # 81,538
  tbl-rivals / GPCM with style / Log-likelihood: -40707.7725  # −40,708
  tbl-rivals / GPCM with style / Parameters: 61
  tbl-rivals / Graded / AIC: 83241.9541  # 83,242
  tbl-rivals / Graded / Log-likelihood: -41570.977  # −41,571
  tbl-rivals / Graded / Parameters: 50
  "tbl-rivals / Tree, a θ per node / AIC": 82360.748  # 82,361
  "tbl-rivals / Tree, a θ per node / Log-likelihood": -41144.374  # −41,144
  "tbl-rivals / Tree, a θ per node / Parameters": 36
  "tbl-rivals / Tree, one θ / AIC": 85699.2861  # 85,699
  "tbl-rivals / Tree, one θ / Log-likelihood": -42818.6431  # −42,819
  "tbl-rivals / Tree, one θ / Parameters": 31
  "tbl-ways / SD of direction / Accurate, everyone": 1.80138148  # 1.801
  "tbl-ways / SD of direction / Accurate, sample": 1.81549601  # 1.815
  "tbl-ways / SD of direction / Quick, sample": 1.74978269  # 1.750
  "tbl-ways / SD of extreme / Accurate, everyone": 1.27296762  # 1.273
  "tbl-ways / SD of extreme / Accurate, sample": 1.2720745  # 1.272
  "tbl-ways / SD of extreme / Quick, sample": 1.23659125  # 1.237
  "tbl-ways / SD of side / Accurate, everyone": 0.809034599  # 0.809
  "tbl-ways / SD of side / Accurate, sample": 0.803994333  # 0.804
  "tbl-ways / SD of side / Quick, sample": 0.779314449  # 0.779
  "tbl-ways / r of direction and extreme / Accurate, everyone": 0.190427226  # 0.190
  "tbl-ways / r of direction and extreme / Accurate, sample": 0.230260637  # 0.230
  "tbl-ways / r of direction and extreme / Quick, sample": 0.240705558  # 0.241
  "tbl-ways / r of side and direction / Accurate, everyone": 0.297630026  # 0.298
  "tbl-ways / r of side and direction / Accurate, sample": 0.309680982  # 0.310
  "tbl-ways / r of side and direction / Quick, sample": 0.326609476  # 0.327
  "tbl-ways / r of side and extreme / Accurate, everyone": 0.603007259  # 0.603
  "tbl-ways / r of side and extreme / Accurate, sample": 0.64385712  # 0.644
  "tbl-ways / r of side and extreme / Quick, sample": 0.679593439  # 0.680
shown:  # data: count, least, mean, greatest, and two sums that notice any one change
  fig-fast:
    text:
    - "Mean of slow answers | 1 | 2 | 3 | 4 | 5 | Mean of fast answers | 1 | 2 | 3 | 4 | 5 | Observed | If fast answers were noise"
    data:
    - x: [30, 1.0, 2.9333, 5.0, -4.4982, 0.4203]
      y: [32, 1.0, 2.9665, 5.0, 4.263, -8.3303]
  fig-heldout:
    text:
    - "Gain in held-out log score for each answer, ± 2 standard errors | Tree, one θ | Graded | Tree, a θ per node | GPCM with style"
    data:
    - x: [14, -0.06217, 0.00301, 0.04752, 0.0223, 0.03973]
      y: [12, 0.0, 1.5, 3.0, -4.1497, 3.6614]
  fig-key:
    text:
    - "Correlation with C1 | C2 | C3 | C4 | C5 | C6 | C7 | C8 | C9 | C10"
    - "As answered | After keying"
    data:
    - x: [38, -0.34825, 0.18482, 0.42695, 1.48224, -0.07505]
      y: [36, 0.0, 4.0, 8.0, -16.6361, -21.0835]
  fig-shared:
    text:
    - "SD, in logits | Conscientiousness | Extraversion | Neuroticism | Agreeableness | Openness"
    - "Side | Extreme"
    data:
    - x: [34, 0.62994, 1.04722, 1.56689, -0.6587, -1.58]
      y: [30, -0.12, 2.0, 4.12, 1.0835, -5.6528]
  fig-shares:
    text:
    - "C1 | C2 | C3 | C4 | C5 | C6 | C7 | C8 | C9 | C10 | 1 | 2 | 3 | 4 | 5"
    data:
    - x: [250, 0.0, 0.407, 1.0, -2.3345, -4.1545]
      y: [250, -0.4, 4.42, 9.4, 0.9169, -33.22]
  fig-stretch:
    text:
    - "Extreme θ | Sum score"
    - "Content θ above 1 | Content θ below −1 | All 3s"
    data:
    - x: [1614, -2.1373, 0.1785, 2.5562, -3.4405, -4.0944]
      y: [1616, 12.0, 33.574, 50.0, -57.612, -12.546]
  "output of except ModelError as refusal:":
    text:
    - "'quick' was fitted by glmer's nAGQ = 0 approximation and 'accurate' by"
    - "marginal maximum likelihood. The methods give different log-"
    - "likelihoods for one model, so their AICs do not compare. Refit both by"
    - "one method."
  tbl-imv:
    rows: ["Tree, one θ", "Graded", "Tree, a θ per node", "GPCM with style"]
    columns: ["Log score", "IMV, categories", "IMV, thresholds"]
  tbl-joint:
    rows: ["Conscientiousness", "Extraversion", "Neuroticism", "Agreeableness", "Openness"]
    columns: ["Side", "Extreme"]
  tbl-quick:
    rows: ["One θ", "A θ per node"]
    columns: ["Parameters", "Log-likelihood", "AIC"]
  tbl-recoded:
    rows: ["First, C1", "First, C2", "Second, C1", "Second, C2", "Third, C1", "Third, C2"]
    columns: ["Answer", "Side", "Direction", "Extreme"]
  tbl-rivals:
    rows: ["Tree, one θ", "Graded", "Tree, a θ per node", "GPCM with style"]
    columns: ["Parameters", "Log-likelihood", "AIC"]
  tbl-ways:
    rows: ["SD of side", "SD of direction", "SD of extreme", "r of side and direction", "r of side and extreme", "r of direction and extreme"]
    columns: ["Quick, sample", "Accurate, sample", "Accurate, everyone"]
runs:  # which computation was reviewed, and on what kind of machine
  fig-fast: 6f543f9f41 on 433105
  fig-heldout: bfba82668a on 433105
  fig-key: 0b869040a9 on 433105
  fig-shared: c8ef46cc48 on 433105
  fig-shares: 6fb07c292a on 433105
  fig-stretch: 1d334b0d92 on 433105
  "output of except ModelError as refusal:": 73d8adb168 on 433105
  tbl-imv: 62cf622a02 on 433105
