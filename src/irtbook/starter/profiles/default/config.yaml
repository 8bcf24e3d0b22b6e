# Snakemake reads these defaults whenever it runs in this folder.
keep-going: true # report every failing page, not only the first
rerun-incomplete: true
nolock: true # the workflow holds a lock of its own, which a killed build cannot leave behind
scheduler: greedy
logger: irtbook # a line for each job, and failures last; --verbose shows all
