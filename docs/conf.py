from tortues import __version__

project = "tortues"
release = __version__
extensions = ["myst_parser", "sphinx.ext.autodoc"]
exclude_patterns = ["_build"]
myst_heading_anchors = 3
default_role = "code"
autodoc_member_order = "bysource"
python_use_unqualified_type_names = True
add_module_names = False
html_theme = "furo"
html_title = "tortues"
html_show_copyright = False
