"""The fault drill: clients enter results while the site's parts are killed around them."""
