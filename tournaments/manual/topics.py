"""Which part of the manual the "Help" link on each page opens."""

# By topic, the URL names of its pages. A topic is a file in docs/, perhaps with an anchor.
PAGES_ABOUT = {
    "README": "home",
}
TOPIC_OF = {name: topic for topic, names in PAGES_ABOUT.items() for name in names.split()}
