"""The rules that fit models, run simulations and call the author's functions.

The priorities start the longest chains of jobs first, and leave the short exports until last.
"""


rule fit:
    """Fit a model by maximum likelihood."""
    input:
        rerun_if_stale("fit"),
        keyed="results/keyed/{dataset}.parquet",
        recoded=branch(needs_recoded_data, "results/recoded/{dataset}.parquet"),
    output:
        "results/fits/{dataset}/{model}.npz",
    params:
        settings=settings_of("fit"),
    log:
        "results/logs/fit/{dataset}/{model}.log",
    priority: 1
    threads: 1
    resources:
        mem_mb=memory(2000, 100),
    conda:
        this_environment
    shell:
        step("fit", "analysis")


rule compare:
    """Fit the models that suit a dataset, and find the one to prefer."""
    input:
        rerun_if_stale("compare"),
        keyed="results/keyed/{dataset}.parquet",
    output:
        "results/candidates/{dataset}.zip",
    params:
        settings=settings_of("compare"),
    log:
        "results/logs/compare/{dataset}.log",
    priority: 2
    threads: 1
    resources:
        mem_mb=memory(2000, 200),
    conda:
        this_environment
    shell:
        step("compare", "analysis")


rule heldout:
    """Predict each fold of the responses from a fit to the others."""
    input:
        rerun_if_stale("heldout"),
        keyed="results/keyed/{dataset}.parquet",
        recoded=branch(needs_recoded_data, "results/recoded/{dataset}.parquet"),
    output:
        "results/heldout/{dataset}/{model}.npz",
    params:
        settings=settings_of("heldout"),
    log:
        "results/logs/heldout/{dataset}/{model}.log",
    priority: 1
    threads: 1
    resources:
        mem_mb=memory(2000, 200),
    conda:
        this_environment
    shell:
        step("heldout", "analysis")


rule sample:
    """Draw from a Bayesian model's posterior, and check the diagnostics."""
    input:
        rerun_if_stale("sample"),
        keyed="results/keyed/{dataset}.parquet",
    output:
        "results/posteriors/{dataset}/{model}.nc",
    params:
        settings=settings_of("sample"),
    log:
        "results/logs/sample/{dataset}/{model}.log",
    priority: 2
    threads: sampler_threads
    resources:
        mem_mb=memory(2000, 100),
    conda:
        this_environment
    shell:
        step("sample", "analysis")


rule export:
    """Write a fit's or a posterior's scores and parameters as CSV, outside the site."""
    input:
        rerun_if_stale("export"),
        result=fit_or_posterior,
    output:
        directory("results/tables/{dataset}/{model}"),
    params:
        settings=settings_of("export"),
    log:
        "results/logs/export/{dataset}/{model}.log",
    threads: 1
    resources:
        mem_mb=memory(2000, 10),
    conda:
        this_environment
    shell:
        step("export", "analysis")


rule simulate:
    """Run one batch of a simulation's replicates."""
    input:
        rerun_if_stale("simulate"),
        study=file_of_study,
    output:
        "results/simulations/{simulation}/{batch}.parquet",
    params:
        settings=settings_of("simulate"),
    log:
        "results/logs/simulate/{simulation}/{batch}.log",
    priority: 2
    threads: 1
    resources:
        mem_mb=memory(1000),
    conda:
        this_environment
    shell:
        step("simulate", "analysis")


rule compute:
    """Run the function of an entry of `steps`."""
    input:
        rerun_if_stale("compute"),
        function=file_of_step,
        datasets=listed_in_step("datasets", "results/keyed/{}.parquet"),
        tables=listed_in_step("tables", "results/plain/{}.parquet"),
        files=listed_in_step("files"),
    output:
        "results/steps/{name}.zip",
    params:
        settings=settings_of("compute"),
    log:
        "results/logs/compute/{name}.log",
    priority: 2
    threads: 1
    resources:
        mem_mb=memory(2000, 100),
    conda:
        this_environment
    shell:
        step("compute", "analysis")
