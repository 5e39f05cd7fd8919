title: How many features fit?
author: the lrh-proofs contributors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [audit/facts/*, reference/figures/*]
execute:
  execute_notebooks: "off"  # `lrh book` runs the cells itself
parse:
  myst_enable_extensions: [amsmath, colon_fence, dollarmath]
html:
  use_repository_button: false
sphinx:
  extra_extensions: [lrh_proofs.publish.extension]
  config:
    nb_custom_formats: {.md: [nbformat.reads, {as_version: 4}]}  # and hands Sphinx each page as a notebook
    nb_render_markdown_format: myst
    nb_code_prompt_show: Code
    nb_code_prompt_hide: Hide
    mathjax3_config:
      tex: {macros: {epsilon: '\varepsilon'}}  # the checker and SymPy write the one, the text the other
    myst_heading_anchors: 3
    html_show_search_summary: false  # summaries are fetched, which file:// forbids
    html_theme_options:
      navigation_with_keys: false
      use_fullscreen_button: false
      show_toc_level: 1
      logo: {text: "How many features fit?"}
