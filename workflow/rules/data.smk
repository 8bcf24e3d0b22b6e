"""The rules that download sources and turn them into responses and tables."""


rule download:
    """Fetch a source into resources/, which no rule may delete, and verify it."""
    localrule: True
    input:
        rerun_if_stale("download"),
    output:
        path_of("download"),
    params:
        settings=settings_of("download"),
        launcher=launcher,
    log:
        log_of("download"),
    priority: 3
    threads: 1
    resources:
        mem_mb=500,
    conda:
        this_environment
    shell:
        step("download", "analysis")


rule prepare:
    """Run a dataset's own script on its raw files."""
    input:
        rerun_if_stale("prepare"),
        sources=sources_of_dataset,
        script=lambda wildcards: dataset_entry(wildcards)["prepare"]["script"],
    output:
        path_of("prepare"),
    params:
        settings=settings_of("prepare"),
        launcher=launcher,
    log:
        log_of("prepare"),
    priority: 3
    threads: 1
    resources:
        mem_mb=memory(1000, 20),
    conda:
        this_environment
    shell:
        step("prepare", "author")


rule key:
    """Read a dataset, reverse its items and check the key in the data."""
    input:
        rerun_if_stale("key"),
        answers=branch(has_script, path_of("prepare"), sources_of_dataset),
        named=lambda wildcards: named_files(dataset_entry(wildcards)),
    output:
        path_of("key"),
    params:
        settings=settings_of("key"),
        launcher=launcher,
    log:
        log_of("key"),
    priority: 3
    threads: 1
    resources:
        mem_mb=memory(1000, 20),
    conda:
        this_environment
    shell:
        step("key", "analysis")


rule recode:
    """Turn ratings into the pseudo-items of the dataset's tree."""
    input:
        rerun_if_stale("recode"),
        keyed=path_of("key"),
    output:
        path_of("recode"),
    params:
        settings=settings_of("recode"),
        launcher=launcher,
    log:
        log_of("recode"),
    priority: 3
    threads: 1
    resources:
        mem_mb=memory(1000, 100),
    conda:
        this_environment
    shell:
        step("recode", "analysis")


rule tabulate:
    """Read a source that is not a questionnaire as a plain table."""
    input:
        rerun_if_stale("tabulate"),
        source=named_source,
    output:
        path_of("tabulate"),
    params:
        settings=settings_of("tabulate"),
        launcher=launcher,
    log:
        log_of("tabulate"),
    priority: 3
    threads: 1
    resources:
        mem_mb=memory(1000, 20),
    conda:
        this_environment
    shell:
        step("tabulate", "analysis")
