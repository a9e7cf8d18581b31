"""The site's languages."""

# By code, each under its own name.
LANGUAGES = {
    "en": "English",
    "es": "Español",
    "fr": "Français",
    "de": "Deutsch",
    "pt": "Português",
    "zh-hans": "简体中文",
}
ENGLISH = "en"
