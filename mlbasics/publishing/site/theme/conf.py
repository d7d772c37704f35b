"""Sphinx's settings for the site."""

extensions = ["myst_nb", "sphinx.ext.githubpages"]
smartquotes = False
highlight_language = "none"
templates_path = ["_templates"]

html_theme = "furo"
html_theme_options: dict[str, object] = {"top_of_page_buttons": []}
html_static_path = ["_static"]
html_css_files = ["site.css", "questions.css", "print.css"]
html_js_files = ["matching.js", "page.js", "typed.js", "questions.js"]
html_copy_source = False
html_show_copyright = False
html_use_index = False

mathjax_path = "tex-svg-full.js"
mathjax3_config = {"options": {"enableMenu": False}}  # the menu's items load more scripts

myst_enable_extensions = ["dollarmath", "strikethrough"]
myst_dmath_allow_space = False  # with the next line, "$5 or $10" is not maths
myst_dmath_allow_digits = False
myst_dmath_double_inline = True
myst_heading_anchors = 6

nb_execution_mode = "off"
nb_merge_streams = True
nb_code_prompt_show = "Show the drawing code"
nb_code_prompt_hide = "Hide the drawing code"
