from django.urls import path

from tournaments.fees.api import accounts as accounts_api
from tournaments.fees.api import overview as overview_api
from tournaments.fees.api import prices as prices_api
from tournaments.fees.api import prizes as prizes_api
from tournaments.fees.views import accounts, overview, prices, prizes

pages = [
    path("olympiads/<int:pk>/money/", overview.takings, name="money"),
    path("olympiads/<int:pk>/money/balances/", overview.balances, name="balances"),
    path("olympiads/<int:pk>/money/income/", overview.income, name="income"),
    path("olympiads/<int:pk>/money/export/", overview.export, name="money-file"),
    path("olympiads/<int:pk>/prices/", prices.prices, name="prices"),
    path("olympiads/<int:pk>/extras/new/", prices.new_extra, name="new-extra"),
    path("extras/<int:pk>/", prices.one_extra, name="extra"),
    path("extras/<int:pk>/delete/", prices.delete_extra, name="delete-extra"),
    path("people/<int:pk>/account/", accounts.account, name="person-account"),
    path("people/<int:pk>/concession/", accounts.concession, name="concession"),
    path("purchases/<int:pk>/cancel/", accounts.cancel_purchase, name="cancel-purchase"),
    path("payments/<int:pk>/receipt/", accounts.receipt, name="receipt"),
    path("olympiads/<int:pk>/prizes/", prizes.to_pay, name="prizes"),
    path("events/<int:pk>/prizes/", prizes.of_event, name="event-prizes"),
    path("prizes/<int:pk>/", prizes.change, name="prize-list"),
    path("prizes/<int:pk>/delete/", prizes.delete, name="delete-prize-list"),
    path("prizes/<int:pk>/pay/", prizes.pay, name="pay-prize"),
    path("prizes/<int:pk>/untick/", prizes.untick, name="untick-prize"),
]

endpoints = [
    path("olympiads/<int:pk>/money/", overview_api.DayTakings.as_view()),
    path("olympiads/<int:pk>/money/ledger/", overview_api.Ledger.as_view()),
    path("olympiads/<int:pk>/money/balances/", overview_api.Balances.as_view()),
    path("olympiads/<int:pk>/money/income/", overview_api.OlympiadIncome.as_view()),
    path("olympiads/<int:pk>/money/export/", overview_api.MoneyFile.as_view()),
    path("olympiads/<int:pk>/prices/", prices_api.Prices.as_view()),
    path("olympiads/<int:pk>/extras/", prices_api.Extras.as_view()),
    path("extras/<int:pk>/", prices_api.OneExtra.as_view()),
    path("people/<int:pk>/account/", accounts_api.PersonAccount.as_view()),
    path("people/<int:pk>/payments/", accounts_api.PersonPayments.as_view()),
    path("people/<int:pk>/concession/", accounts_api.PersonConcession.as_view()),
    path("people/<int:pk>/purchases/", accounts_api.PersonPurchases.as_view()),
    path("purchases/<int:pk>/", accounts_api.OnePurchase.as_view()),
    path("olympiads/<int:pk>/prizes/", prizes_api.OlympiadPrizes.as_view()),
    path("events/<int:pk>/prizes/", prizes_api.EventPrizes.as_view()),
    path("prizes/<int:pk>/", prizes_api.OnePrizeList.as_view()),
    path("prizes/<int:pk>/pay/", prizes_api.PayPrize.as_view()),
    path("prizes/<int:pk>/untick/", prizes_api.UntickPrize.as_view()),
]
