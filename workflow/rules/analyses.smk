"""The rules that fit models, run simulations and call the author's functions.

The priorities start the longest chains of jobs first, and leave the short exports until last.
"""


rule fit:
    """Fit a model by maximum likelihood."""
    input:
        rerun_if_stale("fit"),
        keyed=path_of("key"),
        recoded=branch(needs_recoded_data, path_of("recode")),
    output:
        path_of("fit"),
    params:
        settings=settings_of("fit"),
        launcher=launcher,
    log:
        log_of("fit"),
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
        keyed=path_of("key"),
    output:
        path_of("compare"),
    params:
        settings=settings_of("compare"),
        launcher=launcher,
    log:
        log_of("compare"),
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
        keyed=path_of("key"),
        recoded=branch(needs_recoded_data, path_of("recode")),
    output:
        path_of("heldout"),
    params:
        settings=settings_of("heldout"),
        launcher=launcher,
    log:
        log_of("heldout"),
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
        keyed=path_of("key"),
    output:
        path_of("sample"),
    params:
        settings=settings_of("sample"),
        launcher=launcher,
    log:
        log_of("sample"),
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
        directory(path_of("export")),
    params:
        settings=settings_of("export"),
        launcher=launcher,
    log:
        log_of("export"),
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
        path_of("simulate"),
    params:
        settings=settings_of("simulate"),
        launcher=launcher,
    log:
        log_of("simulate"),
    priority: 2
    threads: 1
    resources:
        mem_mb=memory(1000),
    conda:
        this_environment
    shell:
        step("simulate", "author")


rule compute:
    """Run the function of an entry of `steps`."""
    input:
        rerun_if_stale("compute"),
        function=file_of_step,
        datasets=listed_in_step("datasets", "key"),
        tables=listed_in_step("tables", "tabulate"),
        files=listed_in_step("files"),
        inputs=listed_in_step("inputs"),
    output:
        path_of("compute"),
    params:
        settings=settings_of("compute"),
        launcher=launcher,
    log:
        log_of("compute"),
    priority: 2
    threads: 1
    resources:
        mem_mb=memory(2000, 100),
    conda:
        this_environment
    shell:
        step("compute", "author")
