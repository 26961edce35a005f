"""A name for a device that its player can recognize."""

# The first match is used. Most browsers also claim to be those further down.
_BROWSER_BY_TOKEN = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_SYSTEM_BY_TOKEN = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def get_device_label(user_agent: str) -> str:
    """Return a label such as "Safari on iPhone". It holds no text of `user_agent`."""
    browsers = (name for token, name in _BROWSER_BY_TOKEN.items() if token in user_agent)
    systems = (name for token, name in _SYSTEM_BY_TOKEN.items() if token in user_agent)
    browser = next(browsers, "Browser")
    system = next(systems, None)
    return f"{browser} on {system}" if system else browser
