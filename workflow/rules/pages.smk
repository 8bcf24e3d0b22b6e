"""The rules that run, check and render the pages, and assemble them into the site."""


# The notebook is not an input, so editing its prose does not rerun its code. The settings hold a
# digest of the code instead.
rule execute:
    """Run a page's code with papermill."""
    input:
        rerun_if_stale("execute"),
        loaded=loaded_by_page,
    output:
        "results/executed/{page}.ipynb",
    params:
        settings=settings_of("execute"),
    log:
        "results/logs/execute/{page}.log",
    priority: 2
    threads: 1
    resources:
        mem_mb=memory(2000, 20),
    conda:
        this_environment
    shell:
        step("execute", "pages")


rule check:
    """Check the prose against the values, the ledger and the published figures."""
    localrule: True
    input:
        rerun_if_stale("check"),
        executed="results/executed/{page}.ipynb",
        notebook=notebook_of_page,
        reviews=reviews_of_page,
    output:
        "results/checked/{page}.txt",
    params:
        settings=settings_of("check"),
    log:
        "results/logs/check/{page}.log",
    priority: 2
    threads: 1
    resources:
        mem_mb=500,
    conda:
        this_environment
    shell:
        step("check", "pages")


rule render:
    """Turn a checked page into HTML, with Pandoc and nbconvert."""
    localrule: True
    input:
        rerun_if_stale("render"),
        executed="results/executed/{page}.ipynb",
        checked="results/checked/{page}.txt",
        notebook=notebook_of_page,
        reviews=reviews_of_page,
    output:
        "results/rendered/{page}.json",
    params:
        settings=settings_of("render"),
    log:
        "results/logs/render/{page}.log",
    priority: 2
    threads: 1
    resources:
        mem_mb=1000,
    conda:
        this_environment
    shell:
        step("render", "pages")


rule typeset:
    """Turn a checked page into a PDF or a Word file."""
    localrule: True
    input:
        rerun_if_stale("typeset"),
        executed="results/executed/{page}.ipynb",
        checked="results/checked/{page}.txt",
        notebook=notebook_of_page,
        reviews=reviews_of_page,
    output:
        "results/handouts/{page}.{form}",
    wildcard_constraints:
        form="pdf|docx",
    params:
        settings=settings_of("typeset"),
    log:
        "results/logs/typeset/{page}.{form}.log",
    threads: 1
    resources:
        mem_mb=1000,
    conda:
        this_environment
    shell:
        step("typeset", "pages")


rule pack:
    """Pack this irtbook, for downloaded notebooks and live cells."""
    localrule: True
    input:
        rerun_if_stale("pack"),
    output:
        "results/wheel/irtbook-{version}-py3-none-any.whl",
    params:
        settings=settings_of("pack"),
    log:
        "results/logs/pack/{version}.log",
    threads: 1
    resources:
        mem_mb=500,
    conda:
        this_environment
    shell:
        step("pack", "pages")


rule assemble:
    """Put the pages together in results/site or results/solutions."""
    localrule: True
    input:
        pages_of_site,
        handouts_of_site,
        rerun_if_stale("assemble"),
        wheel=f"results/wheel/irtbook-{wheel_version()}-py3-none-any.whl",
    output:
        "results/{site}.json",
    wildcard_constraints:
        site="site|solutions",
    params:
        settings=settings_of("assemble"),
    log:
        "results/logs/assemble/{site}.log",
    threads: 1
    resources:
        mem_mb=500,
    conda:
        this_environment
    shell:
        step("assemble", "pages")
